import { expect, test } from "vitest";
import { restorePlay, savePlay, stepPlay } from "../../src/scenario/runner.ts";
import { MOST_TAUNTERS, MOST_WORK_IN_ALL } from "../../src/sim/ai/hunting/quarries.ts";
import { taunt } from "../../src/sim/ai/threat-events.ts";
import { isSwept } from "../../src/sim/map/flow-field/field.ts";
import { pick, randomFrom } from "../../src/sim/math/random.ts";
import { setDoor } from "../../src/sim/objects/doors.ts";
import { hashWorld } from "../../src/sim/snapshot.ts";
import { casesOf } from "../support/depth.ts";
import { stage } from "../support/scenario.ts";
import { groundOf, maze, scree, stepsTo } from "./maze.ts";
import { chase, enemy, firstHit, gap, ground, place, player } from "./support.ts";

const seeds = (count) => Array.from({ length: casesOf(count) }, (_, n) => n + 1);

test.each(seeds(30))(
  "in maze %i, each hunter that has a way gets there, and the rest get as near as they can",
  (seed) => {
    const random = randomFrom("scree", seed);
    const rows = scree(random, 22, 18);
    const cells = groundOf(rows);
    const at = pick(random, cells);
    const foe = { x: at[0], y: at[1] };
    for (const type of ["flat", "tactical", "flat-giant"]) {
      const from = pick(random, cells);
      const stepsFromHunter = stepsTo(rows, from);
      const staged = chase(rows, { players: [player("a", ...at)], enemies: [enemy("h", type, ...from)] });
      const region = cells.filter((cell) => stepsFromHunter(cell) >= 0);
      const hasWay = stepsFromHunter(at) >= 0;
      // It is never slower than a walk along rows and columns, at 12.5 ticks a cell.
      const ticks =
        75 + Math.ceil(12.5 * (hasWay ? stepsFromHunter(at) : Math.max(...region.map(stepsFromHunter))));
      staged.until(ticks);
      const least = Math.min(...region.map(([x, y]) => gap({ x, y }, foe)));
      if (hasWay) expect(firstHit(staged, "h"), type).toBeLessThanOrEqual(ticks);
      else expect(gap(staged.enemy("h"), foe), type).toBeLessThan(least * 1.09 + 0.1);
    }
  },
);

test.each(seeds(10))("a hunt in maze %i goes on to the same hash from a save at any tick", (seed) => {
  const { file, content } = maze(seed, 160);
  const straight = stage(file, undefined, content);
  const { scenario } = straight.play;
  let copy = restorePlay(scenario, savePlay(straight.play));
  let savedMidSweep = 0;
  const meddle = (world) => {
    const { tick, players, enemies } = world;
    const door = players[0].area.doors[tick % players[0].area.doors.length];
    if (tick % 13 === 0) setDoor(world, { id: door.object.id, open: !door.open });
    if (tick % 25 === 0)
      taunt(world, players[0], enemies[tick % 18], { points: 0, lead: 1, durationMs: 900 });
  };
  straight.until(file.ticks, ({ world }) => {
    stepPlay(copy);
    meddle(world);
    meddle(copy.world);
    copy = restorePlay(scenario, savePlay(copy));
    if (world.tick % 20 === 0) expect(hashWorld(copy.world), `tick ${world.tick}`).toBe(hashWorld(world));
    if (world.quarries.some(({ field }) => !isSwept(field))) savedMidSweep++;
  });
  expect(savedMidSweep).toBeGreaterThan(50);
});

test("no tick sweeps more than its budget, however large the land and however many the teams", () => {
  const enemies = ["reds", "blues", "greens"].map((team, n) => ({
    ...enemy(team, "flat", 250, 10 + 100 * n),
    team,
  }));
  const script = [20, 40, 60].map((tick) => place(tick, "a", 5, tick));
  const staged = chase(ground(256, 256, [[128, 0, 1, 250]]), {
    players: [player("a", 5, 5)],
    enemies,
    script,
  });
  const before = new Map();
  let total = 0;
  staged.until(120, ({ world }) => {
    let work = 0;
    for (const { field } of world.quarries) {
      const last = before.get(field);
      work += field.work - (last?.sweep === field.latest ? last.work : 0);
      before.set(field, { sweep: field.latest, work: field.work });
    }
    expect(work).toBeLessThanOrEqual(MOST_WORK_IN_ALL);
    total += work;
  });
  expect(total).toBeGreaterThan(3 * 256 * 256);
});

test("a field is not swept again while its foes keep their cells", () => {
  const staged = chase(ground(30, 30), {
    players: [player("a", 5, 5)],
    enemies: [enemy("h", "flat", 25, 25)],
  });
  const [{ field }] = staged.until(20).world.quarries;
  const { latest } = field;
  staged.until(100, () => expect(field.latest).toBe(latest));
});

test("only so many taunters have a field, and each is dropped after its taunt", () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const staged = chase(ground(30, 30, [[15, 0, 1, 29]]), {
    players: names.map((id, n) => player(id, 5, 2 + 2 * n)),
    enemies: names.map((id, n) => enemy(`h${id}`, "flat", 25, 2 + 2 * n)),
  }).until(10);
  for (const id of names)
    taunt(staged.world, staged.player(id), staged.enemy(`h${id}`), { points: 0, lead: 1, durationMs: 400 });
  expect(staged.until(20).world.quarries).toHaveLength(1 + MOST_TAUNTERS);
  for (const id of names) expect(staged.enemy(`h${id}`).ai.target).toBe(staged.player(id).id);
  expect(staged.until(200).world.quarries).toHaveLength(1);
});
