// Prints what a steady fight allocates in each tick. garbage.slow.ts runs it in a process of its own, whose young
// generation is so large that nothing is collected.

import { getHeapSpaceStatistics } from "node:v8";
import { tick } from "../../src/sim/tick.ts";
import { dummy, enemy, player } from "../rules/builders.ts";
import { ability, bolt, damage, fight, heroGame, STONE, yardWith } from "./support.ts";

const WARM_TICKS = 60_000;
const TICKS = 10_000;

const auto = { auto: true, castMs: 0, cooldownMs: 400, cost: 1 };
const abilities = {
  hail: bolt({ ...auto, count: 12, spread: 360, speed: 6, pierce: 1 }),
  beam: bolt({ ...auto, speed: 1000, range: 12.5 }),
  nova: ability("slamCircle", [damage(3)], { ...auto, radius: 4.5 }),
  mend: ability("direct", [{ do: "heal", amount: 1000 }], { ...auto, cooldownMs: 2000 }),
};
const content = heroGame(abilities, {
  hero: { maxHp: 1_000_000, energy: { max: 100, perSec: 11 } },
  yard: yardWith("#", [12, 6], [12, 7], [20, 12]),
  enemies: {
    post: { hp: 1e9, moveSpeed: 0 },
    slinger: { hp: 1e9, moveSpeed: 0, attacks: [{ ...STONE, cooldownMs: 100, damage: 1 }] },
  },
});
const { world } = fight(content, {
  players: [0, 1, 2, 3].map((i) => player(`p${i}`, 10.3 + 3 * i, 9.7, i % 2 ? { weapon: "maul" } : {})),
  enemies: Array.from({ length: 20 }, (_, i) => {
    const [x, y] = [7.2 + (i >> 1) * 1.7, i % 2 ? 14.1 : 5.3];
    return i % 4 < 2 ? dummy(`e${i}`, x, y) : enemy(`e${i}`, "slinger", x, y);
  }),
});
// A game's scripts are another matter.
world.script = undefined;

const inputs = { nowMs: world.nowMs, moves: [], commands: [] };
const totals = { inFlight: 0, events: 0 };
function play(ticks) {
  for (let i = 0; i < ticks; i++) {
    inputs.nowMs += 20;
    tick(world, inputs);
    totals.inFlight += world.projectiles.count;
    totals.events += world.events.count;
  }
}

const used = () =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;
play(WARM_TICKS);
globalThis.gc();
const before = used();
play(TICKS);
const bytes = (used() - before) / TICKS;
console.log(
  JSON.stringify({ bytes, inFlight: totals.inFlight / world.tick, events: totals.events / world.tick }),
);
