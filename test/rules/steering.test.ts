import { expect, test } from "vitest";
import { tiebreakDirection } from "../../src/sim/movement/pushes.ts";
import { field, run, stage } from "../support/scenario.ts";
import { enemy, gap, player, walk } from "./builders.ts";

const TOUGH = { "combat.maxHp": 1_000_000 };
const pack = (type, spots) => spots.map(([x, y], i) => enemy(`e${i}`, type, x, y));
const five = (spot) => Array.from({ length: 5 }, (_, i) => spot(i));
const leastGap = (bodies) => Math.min(...bodies.flatMap((a, i) => bodies.slice(0, i).map((b) => gap(a, b))));

/** Counts the ticks on which an enemy steps back against its step of the tick before, enough to be seen. */
function reversalsIn({ enemies }) {
  let last = enemies.map(({ x, y }) => ({ x, y, dx: 0, dy: 0 }));
  const watch = {
    reversals: 0,
    count() {
      const now = enemies.map(({ x, y }, i) => ({ x, y, dx: x - last[i].x, dy: y - last[i].y }));
      watch.reversals += now.filter(({ dx, dy }, i) => dx * last[i].dx + dy * last[i].dy < -1e-4).length;
      last = now;
    },
  };
  return watch;
}

const LAPS = Array.from({ length: 16 }, (_, i) =>
  walk(100 + i * 80, "a", i % 4 < 2 ? 24 : 16, (i + 1) % 4 < 2 ? 24 : 16),
);

test.each([
  ["from one spot, at a player who stands", five(() => [15, 20]), []],
  ["in single file, at a player who stands", five((i) => [14.2 + i * 0.8, 20]), []],
  ["from all sides, at a player who stands", five((i) => [20 + 5 * Math.cos(i), 20 + 5 * Math.sin(i)]), []],
  ["in single file, at a player who runs laps", five((i) => [14.2 + i * 0.8, 20]), LAPS],
  ["from one spot, at a player who runs laps", five(() => [15, 20]), LAPS],
])("five Rushers never merge into a blob: %s", (_how, spots, script) => {
  const played = stage({
    map: field(),
    set: TOUGH,
    players: [player("a", 20, 20)],
    enemies: pack("rusher", spots),
    script,
  });
  let least = Number.POSITIVE_INFINITY;
  const watch = reversalsIn(played.world);
  played.until(25).until(1500, ({ world }) => {
    watch.count();
    least = Math.min(least, leastGap(world.enemies));
  });
  // Bodies 0.7 u across may touch, and no more.
  expect(least).toBeGreaterThan(0.6);
  expect(watch.reversals).toBeLessThan(10);
  expect(new Set(played.all("damageAbsorbed").map(({ attacker }) => attacker)).size).toBeGreaterThanOrEqual(
    3,
  );
});

test.each([
  ["from one spot", [15, 20], [15, 20]],
  ["side by side", [15, 20], [15, 20.5]],
  ["one behind the other", [14.2, 20], [15, 20]],
  ["from too close", [18, 20], [17.5, 20]],
  ["with one at the edge of the dead band", [14.5, 20], [15.4, 20]],
])("two Spacers never shudder: %s", (_how, ...spots) => {
  const played = stage({
    map: field(),
    set: TOUGH,
    players: [player("a", 20, 20)],
    enemies: pack("spacer", spots),
  });
  const watch = reversalsIn(played.world);
  played.until(1500, watch.count);
  expect(watch.reversals).toBeLessThanOrEqual(2);
  for (const spacer of played.world.enemies)
    expect(Math.abs(gap(spacer, played.player("a")) - 5)).toBeLessThan(0.6);
  expect(leastGap(played.world.enemies)).toBeGreaterThan(0.7);
});

test("separation reaches 1.2 u and no further", () => {
  const gapAfter = (start) => {
    const enemies = [enemy("e", "rusher", 10, 10), enemy("f", "rusher", 10 + start, 10)];
    return leastGap(run({ ticks: 100, map: field(), enemies }).world.enemies);
  };
  expect(gapAfter(0.5)).toBeCloseTo(1.2);
  expect(gapAfter(1.25)).toBe(1.25);
});

test("bodies on one spot leave it by the golden angle of their index", () => {
  const { world } = run({
    ticks: 1,
    map: field(),
    enemies: pack(
      "rusher",
      five(() => [10, 10]),
    ),
  });
  const degrees = world.enemies.map(({ x, y }) => ((Math.atan2(y - 10, x - 10) * 180) / Math.PI + 360) % 360);
  expect(degrees).toEqual(five((i) => expect.closeTo((i * 137.50776) % 360, 3)));
});

test("no two indices share a tiebreak direction, not even 144 apart", () => {
  const directions = Array.from({ length: 1000 }, (_, index) => {
    const out = { x: 0, y: 0 };
    tiebreakDirection(out, index);
    return out;
  });
  expect(leastGap(directions.slice(0, 300))).toBeGreaterThan(0.005);
  expect(new Set(directions.map(({ x, y }) => `${x.toFixed(4)},${y.toFixed(4)}`)).size).toBe(1000);
});

test("steering never delays an attack, and an attacker holds its ground", () => {
  const enemies = [enemy("e", "rusher", 19, 20), enemy("f", "rusher", 19, 20.1)];
  const played = run({ ticks: 20, map: field(), players: [player("a", 20, 20)], enemies });
  expect(played.ticksOf("enemyPhase", { phase: "telegraph" })).toEqual([1, 1]);
  expect(played.end().enemies).toMatchObject([
    { x: 19, y: 20 },
    { x: 19, y: 20.1 },
  ]);
});
