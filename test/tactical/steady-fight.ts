// Prints what a steady fight of tactical brains allocates in each tick. garbage.slow.ts runs it in a process of its
// own, whose young generation is so large that nothing is collected.

import { getHeapSpaceStatistics } from "node:v8";
import { arenaRows, endlessContent, STATIONS } from "../../bench/work/content.ts";
import { strideRound } from "../../bench/work/walker.ts";
import { loadScenario } from "../../src/scenario/load.ts";
import { startPlay } from "../../src/scenario/runner.ts";
import { sweep } from "../../src/sim/map/mover.ts";
import { tick } from "../../src/sim/tick.ts";

const WARM_TICKS = 60_000;
const TICKS = 10_000;

const content = endlessContent();
const tactical = Object.keys(content.enemies).filter((id) => content.enemies[id].brain === "tactical");
const pets = tactical.filter((id) => content.enemies[id].pet);
const packs = Object.keys(content.ai.packs);
const stationOf = (i) => STATIONS[i % STATIONS.length];
const loners = tactical.filter((id) => !pets.includes(id)).map((type) => ({ type }));
const members = packs.flatMap((pack) =>
  content.ai.packs[pack].members.map(({ type, role }) => ({ type, role, pack })),
);
const scenario = loadScenario(
  {
    ticks: 1,
    map: arenaRows(32, 32),
    players: pets.map((pet, i) => ({
      id: `p${i}`,
      at: [stationOf(i).x, stationOf(i).y],
      pet,
      stance: "aggressive",
    })),
    enemies: [...loners, ...members].map((enemy, i) => {
      const { x, y } = stationOf(enemy.pack ? packs.indexOf(enemy.pack) : i);
      // Some are hurt, so that healers have work, and the boss is in a later phase.
      return { ...enemy, id: `e${i}`, at: [x + 1 + i / 64, y + 1], hp: i % 2 ? 600_000 : 1_000_000 };
    }),
  },
  content,
);

/** The players circle among the pillars. Their moves are recorded first, since making them allocates. */
function record(world) {
  return Array.from({ length: WARM_TICKS + TICKS }, () => {
    const moves = world.players.map(({ id, x, y, radius, area, client }, i) => {
      const body = { x, y, radius };
      sweep(area.terrain, body, strideRound(body, stationOf(i)));
      return { player: id, x: body.x, y: body.y, epoch: client.epoch };
    });
    const inputs = {
      nowMs: world.nowMs + 20,
      moves: moves.filter((_, i) => (world.tick + i) % 3 === 0),
      commands: [],
    };
    tick(world, inputs);
    return inputs;
  });
}
const inputs = record(startPlay(scenario).world);
const { world } = startPlay(scenario);

const totals = { fighting: 0, castStarted: 0, healed: 0, pathResult: 0 };
function play(ticks) {
  for (let i = 0; i < ticks; i++) {
    tick(world, inputs[world.tick]);
    for (let n = 0; n < world.enemies.length; n++) if (world.enemies[n].ai.target !== 0) totals.fighting++;
    for (let n = 0; n < world.events.count; n++) {
      const { event } = world.events.items[n];
      if (event in totals) totals[event]++;
    }
  }
}

const used = () =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;
play(WARM_TICKS);
for (const key of Object.keys(totals)) totals[key] = 0;
globalThis.gc();
const before = used();
play(TICKS);
const bytes = (used() - before) / TICKS;
console.log(
  JSON.stringify({ bytes, ...totals, fighting: totals.fighting / TICKS, npcs: world.enemies.length }),
);
