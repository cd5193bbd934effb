import { loadContent } from "../../src/content/load.ts";
import { countOf } from "../../src/sim/core/inventory.ts";
import { distance } from "../../src/sim/math/vector.ts";
import { content } from "./content.ts";
import { until } from "./until.ts";

/** The shipped content, with a first land that is small, open and close by, and has these guards. */
export function isletContent({ guard = undefined, change = (_content) => {} } = {}) {
  const source = structuredClone(content);
  source.home.spawn = [24.5, 10.5];
  source.lands["driftwood-cove"] = {
    name: "Islet",
    rows: Array.from({ length: 11 }, () => ".".repeat(24)),
    dock: { at: [0.5, 5.5], side: "west", depositPoint: [2.5, 5.5] },
    spawnPoints: { deep: guard ? 1 : 0 },
    guardArchetypesByBand: { deep: guard ? [guard] : [] },
    nodes: { shore: { driftwood: 3 }, mid: { flint: 1 }, deep: { shell: 1 } },
  };
  change(source);
  return loadContent(source);
}

export const toward = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });

/** Walks along the pier until the dock takes the player across. */
export async function goAshore(game) {
  game.walk({ x: 1, y: 0 });
  await until(() => game.me.dock === 0);
  game.walk({ x: 0, y: 0 });
}

/** Walks straight at `goal()` until it is within `reach`. */
export async function walkTo(game, goal, reach = 1) {
  await until(() => {
    game.walk(toward(game.me, goal()));
    return distance(game.me, goal()) <= reach;
  });
  game.walk({ x: 0, y: 0 });
}

export const countIn = (bag, item) => countOf(bag.slots, item);

/** Harvests the first node of an item until the bag holds `count` of it. */
export async function gather(game, item, count) {
  const node = game.layout(0).nodes.find((candidate) => candidate.item === item);
  await walkTo(game, () => node);
  await until(() => {
    if (countIn(game.bag, item) >= count) return true;
    game.strike(toward(game.me, node));
  });
  await until(() => game.me.state === "idle");
}
