import { expect, test } from "vitest";
import { describeNpc } from "../../src/sim/ai/tactical/describe.ts";
import { chase, enemy, firstHit, gap, ground, place, player } from "./support.ts";

const LOD = { activeDistance: 8, nearbyDistance: 16, farDistance: 32, dormantInterval: 40 };
const thrifty = (lod = {}) => ({ ai: { lod: { horde: { ...LOD, ...lod } } }, "enemy-ai": { lod: "horde" } });
const FIELD = ground(80, 20);
const a = player("a", 5, 10);

test("a far hunter walks on every tick, and is all but as soon round a wall", () => {
  const rows = ground(80, 20, [[40, 0, 1, 18]]);
  const file = { players: [a], enemies: [enemy("h", "flat", 75, 2)] };
  const slow = chase(rows, file, thrifty()).until(50);
  let last = { ...slow.enemy("h") };
  slow.until(400, () => {
    expect(gap(slow.enemy("h"), last)).toBeCloseTo(4 / 50);
    last = { ...slow.enemy("h") };
  });
  expect(firstHit(slow.until(1100), "h")).toBeLessThan(firstHit(chase(rows, file).until(1000), "h") + 50);
});

test("far brains turn only on their own ticks, which are spread evenly", () => {
  const enemies = Array.from({ length: 10 }, (_, n) => enemy(`h${n}`, "flat", 35, 1 + 2 * n));
  const script = Array.from({ length: 60 }, (_, n) => place(n + 1, "a", 8, 7 + n / 10));
  const staged = chase(FIELD, { players: [a], enemies, script }, thrifty()).until(20);
  const headings = () => staged.world.enemies.map(({ facing }) => facing.y);
  let before = headings();
  staged.until(60, () => {
    expect(headings().filter((y, n) => y !== before[n])).toHaveLength(1);
    before = headings();
  });
});

test("a dormant guard answers a hit in the next tick, and a player who arrives within five", () => {
  const enemies = [enemy("hit", "guard", 70, 3), enemy("met", "guard", 50, 16)];
  const acts = [[13, (world, attacker) => world.enemy("hit").damage(5, attacker)]];
  const staged = chase(FIELD, { players: [a], enemies, acts, script: [place(52, "a", 46, 16)] }, thrifty());
  expect(staged.until(60).ticksOf("enemyMode", { enemy: "hit", mode: "aggro" })).toEqual([14]);
  expect(staged.ticksOf("enemyMode", { enemy: "met", mode: "aggro" })[0]).toBeLessThan(52 + 5);
});

test("a far guard that is sent somewhere stops on the spot", () => {
  const acts = [[13, (world) => world.enemy("g").moveTo({ area: "hall", x: 60, y: 10 })]];
  const staged = chase(FIELD, { players: [a], enemies: [enemy("g", "guard", 70, 10)], acts }, thrifty());
  staged.until(400, () => expect(staged.enemy("g").x).toBeGreaterThan(59.95));
  expect(staged.enemy("g").x).toBeLessThan(60.05);
  expect(staged.enemy("g").ai.mode).toBe("dormant");
});

test("a crowd stretches the intervals of both brains, but not of those near a player", () => {
  const ratesAmong = (crowd) => {
    const files = thrifty({ crowd });
    const still = { hp: 50, moveSpeed: 0 };
    const tactical = { ...still, brain: "tactical", ai: { lod: "horde", controller: { aiTickRate: 10 } } };
    const enemies = [enemy("near", "post", 8, 10), enemy("far", "post", 30, 5), enemy("t", "sentry", 30, 15)];
    const staged = chase(
      FIELD,
      { players: [a], enemies },
      { ...files, enemies: { post: still, sentry: tactical } },
    );
    staged.until(10);
    const { updatesPerSec } = describeNpc(staged.world, staged.enemy("t")).tactical;
    return [staged.enemy("near").ai.thinksEvery, staged.enemy("far").ai.thinksEvery, updatesPerSec];
  };
  expect(ratesAmong(3)).toEqual([1, 10, 1]);
  expect(ratesAmong(2)).toEqual([1, 20, 0.5]);
});
