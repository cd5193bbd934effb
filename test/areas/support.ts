import { loadContent } from "../../src/content/load.ts";
import { gameRulesOf } from "../../src/sim/script/definition.ts";
import { defineGame, z } from "../../src/sim/script/index.ts";
import { content as tideGame } from "../support/content.ts";
import { stage } from "../support/scenario.ts";

/** Two rooms, nine cells wide each, with a gap in the wall between them at [10, 5]. */
export const TWO_ROOMS = Array.from({ length: 11 }, (_, y) =>
  y === 0 || y === 10 ? "#".repeat(21) : `#.........${y === 5 ? "." : "#"}.........#`,
);
export const GATE = { kind: "door", rect: [10, 5, 1, 1] };

const ITEMS = { key: { kind: "resource" }, coin: { kind: "resource" }, mail: tideGame.items["reed-mail"] };

/** A game without the tide, which borrows the tide game's enemies. Its "hall" has these objects, and a start. */
export function gameWith(objects = {}, { hall, areas, world, ...files } = {}) {
  const start = { kind: "point", at: [2.5, 5.5] };
  return loadContent({
    world: { start: "hall.start", ...world },
    areas: { hall: { rows: TWO_ROOMS, objects: { start, ...objects }, ...hall }, ...areas },
    enemies: tideGame.enemies,
    ai: tideGame.ai,
    items: ITEMS,
    ...files,
  });
}

/** Rules from `setUp(game)`, and a command with which `act` runs any function as a handler. */
export function scripted(setUp = () => {}, options = {}) {
  const game = defineGame(options);
  const deeds = [];
  game.command("test.act", z.object({ deed: z.int() }), (world, player, { deed }) => {
    deeds[deed](world, player);
  });
  setUp(game);
  return {
    rules: gameRulesOf(game, ""),
    /** A line of a scenario. */
    act: (tick, deed, who = "a") => ({
      tick,
      who,
      do: "send",
      command: "test.act",
      fields: { deed: deeds.push(deed) - 1 },
    }),
  };
}

/** A scenario with one player, "a", unless it says otherwise. Each of `acts` is `[tick, handler]`. */
export function play(
  content,
  { acts = [], script = [], ...file } = {},
  setUp = undefined,
  options = undefined,
) {
  const { rules, act } = scripted(setUp, options);
  const lines = [...script, ...acts.map((each) => act(...each))];
  return stage({ players: [{ id: "a" }], ticks: 100_000, script: lines, ...file }, rules, content);
}

export const causes = (staged) => staged.all("gameFailed").map(({ cause }) => cause);
export const bagOf = (staged, name = "a") =>
  Object.fromEntries(
    staged
      .player(name)
      .client.kit.slots.filter(Boolean)
      .map(({ item, count }) => [item, count]),
  );
