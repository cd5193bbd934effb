import { describe, expect, test } from "vitest";
import { taunt } from "../../src/sim/ai/threat-events.ts";
import { distanceToSegment, point } from "../../src/sim/math/vector.ts";
import { BRAINS, chase, enemy, firstHit, gap, ground, modesOf, place, player, targetsOf } from "./support.ts";

/** At 4 units a second, with a tenth to spare, and a second and a half to set out and to strike. */
const ticksToBite = (units) => Math.ceil((units / 4) * 50 * 1.1) + 75;

/** A wall down the middle, with a gap at its foot. */
const WALL = [20, 0, 1, 18];
const DIVIDED = ground(41, 20, [WALL]);
const ROUND_THE_WALL = 2 * Math.hypot(10, 16) + 1;
const west = player("a", 10, 2);

describe.each(BRAINS)("a %s hunter", (type) => {
  const east = enemy("h", type, 31, 2);

  test.each(["#", "~"])("goes round %s by the shortest way, and needs no search", (cell) => {
    const staged = chase(ground(41, 20, [WALL], cell), { players: [west], enemies: [east] }).until(700);
    expect(firstHit(staged, "h")).toBeLessThan(ticksToBite(ROUND_THE_WALL));
    expect(modesOf(staged, "h")).toEqual(["aggro"]);
    expect(staged.all("pathResult")).toEqual([]);
  });

  test("walks straight over open ground, to a foe or to a corner", () => {
    const strayOf = (rows, a, corner) => {
      let stray = 0;
      chase(rows, { players: [a], enemies: [enemy("h", type, 58, 3)] }).until(400, (staged) => {
        stray = Math.max(stray, distanceToSegment(staged.enemy("h"), point(58, 3), corner));
      });
      return stray;
    };
    expect(strayOf(ground(60, 20), player("a", 10, 17), point(10, 17))).toBeLessThan(0.01);
    expect(strayOf(ground(60, 20, [WALL]), west, point(21, 18.4))).toBeLessThan(1);
  });

  test("goes for the nearest on foot, and not in a straight line", () => {
    const players = [player("a", 19, 2), player("b", 38, 12)];
    const staged = chase(DIVIDED, { players, enemies: [enemy("h", type, 22, 2)] }).until(400);
    expect(targetsOf(staged, "h")).toEqual(["b"]);
    expect(firstHit(staged, "h", "b")).toBeLessThan(400);
  });

  test("turns to a foe that comes nearer, and not to one that is only about as near", () => {
    const players = [player("a", 5, 9), player("b", 5, 11)];
    const sway = Array.from({ length: 12 }, (_, n) => place(20 + 20 * n, "b", n % 2 ? 4.5 : 5.5, 11));
    const script = [...sway, place(300, "b", 39, 10)];
    const staged = chase(ground(60, 20), { players, enemies: [enemy("h", type, 58, 9)], script }).until(299);
    expect(targetsOf(staged, "h")).toEqual(["a"]);
    expect(targetsOf(staged.until(312), "h")).toEqual(["a", "b"]);
  });

  test("does not try to slip between two walls that meet at a corner", () => {
    const rows = ground(20, 20, [
      [10, 0, 1, 5],
      [11, 5, 1, 12],
    ]);
    const staged = chase(rows, { players: [player("a", 9.5, 6.5)], enemies: [enemy("h", type, 12.5, 3.5)] });
    expect(firstHit(staged.until(500), "h")).toBeLessThan(ticksToBite(28));
  });

  test("gets through a gap of one cell however wide it is, as any enemy does", () => {
    const rows = ground(41, 20, [WALL, [20, 19, 1, 1]]);
    const staged = chase(rows, { players: [west], enemies: [enemy("h", `${type}-giant`, 31, 2)] });
    expect(firstHit(staged.until(700), "h")).toBeLessThan(ticksToBite(ROUND_THE_WALL + 1));
  });

  test("waits as near as it can behind a shut door, with its wounds, and comes once that opens", () => {
    const objects = { gate: { kind: "door", rect: [20, 18, 1, 2] } };
    const acts = [
      [1, (world) => world.enemy("h").damage(30)],
      [1000, (world) => world.door("hall.gate").open()],
    ];
    const staged = chase(
      DIVIDED,
      { players: [west], enemies: [enemy("h", type, 35, 15)], acts },
      { objects },
    );
    staged.until(999);
    expect(gap(staged.enemy("h"), point(21.5, 2.5))).toBeLessThan(0.1);
    expect(staged.enemy("h").hp).toBe(70);
    expect(firstHit(staged.until(1600), "h")).toBeLessThan(1000 + ticksToBite(16 + Math.hypot(10, 16) + 2));
    expect(modesOf(staged, "h")).toEqual(["aggro"]);
  });

  test("takes another way when a door shuts before it", () => {
    const rows = ground(41, 20, [[20, 2, 1, 16]]);
    const objects = { gate: { kind: "door", rect: [20, 0, 1, 2], open: true } };
    const acts = [[50, (world) => world.door("hall.gate").close()]];
    const hit = firstHit(
      chase(rows, { players: [west], enemies: [east], acts }, { objects }).until(800),
      "h",
    );
    expect(hit).toBeGreaterThan(400);
    expect(hit).toBeLessThan(50 + ticksToBite(ROUND_THE_WALL));
  });

  test("that shoots holds its range over water, and goes round rock", () => {
    const file = { players: [player("a", 18, 2)], enemies: [enemy("h", `${type}-archer`, 24, 2)] };
    const overWater = chase(ground(41, 20, [WALL], "~"), file).until(300);
    expect(gap(overWater.enemy("h"), point(24, 2))).toBeLessThan(1);
    expect(firstHit(overWater, "h")).toBeLessThan(100);
    const roundRock = chase(DIVIDED, file).until(600);
    expect(firstHit(roundRock, "h")).toBeLessThan(600);
    expect(gap(roundRock.enemy("h"), roundRock.player("a"))).toBeGreaterThan(5);
  });

  test("stands where it is, with its wounds, once its area has no foe", () => {
    const enemies = [east, { ...enemy("p", "post", 10, 2), team: "players" }];
    const acts = [
      [1, (world) => world.enemy("h").damage(30)],
      [200, (world) => world.enemy("p").despawn()],
    ];
    const areas = { porch: { rows: ground(8, 8) } };
    const players = [{ ...player("a", 2, 2), area: "porch" }];
    const staged = chase(
      DIVIDED,
      { players, enemies, acts },
      { areas, hall: { rows: DIVIDED, awake: true } },
    );
    const { x, y } = staged.until(210).enemy("h");
    expect(y).toBeGreaterThan(10);
    expect(staged.until(800).enemy("h")).toMatchObject({ x, y, hp: 70 });
    expect(modesOf(staged, "h")).toEqual(["aggro", type === "flat" ? "dormant" : "idle"]);
  });

  test("sleeps with its area, and hunts on when a player comes back", () => {
    const areas = { porch: { rows: ground(8, 8) } };
    const acts = [
      [100, (_, a) => a.teleport({ area: "porch", x: 2, y: 2 })],
      [1800, (_, a) => a.teleport({ area: "hall", x: 38, y: 2 })],
    ];
    const staged = chase(DIVIDED, { players: [west], enemies: [east], acts }, { areas });
    const { x, y } = staged.until(102).enemy("h");
    expect(staged.until(1799).enemy("h")).toMatchObject({ x, y });
    expect(staged.world.quarries).toEqual([]);
    expect(firstHit(staged.until(2100), "h")).toBeLessThan(1800 + ticksToBite(14));
  });

  test("goes round a wall for a taunter, and back to the nearest afterward", () => {
    const staged = chase(DIVIDED, { players: [west, player("b", 36, 2)], enemies: [east] }).until(20);
    taunt(staged.world, staged.player("a"), staged.enemy("h"), { points: 0, lead: 1, durationMs: 14_000 });
    expect(firstHit(staged.until(719), "h")).toBeLessThan(20 + ticksToBite(ROUND_THE_WALL + 2));
    taunt(staged.world, staged.player("b"), staged.enemy("h"), { points: 0, lead: 1, durationMs: 2000 });
    expect(targetsOf(staged.until(900), "h")).toEqual(["b", "a", "b", "a"]);
  });

  test("is not turned from the nearest by a hit", () => {
    const acts = [[30, (world, a) => world.enemy("h").damage(10, a)]];
    const staged = chase(DIVIDED, { players: [west, player("b", 39, 12)], enemies: [east], acts });
    expect(targetsOf(staged.until(200), "h")).toEqual(["b"]);
  });

  test("stands still while it is stunned", () => {
    const acts = [[50, (world) => world.enemy("h").applyEffect("dazed")]];
    const staged = chase(DIVIDED, { players: [west], enemies: [east], acts });
    const { x, y } = staged.until(50).enemy("h");
    expect(staged.until(99).enemy("h")).toMatchObject({ x, y });
    expect(gap(staged.until(150).enemy("h"), { x, y })).toBeGreaterThan(3);
  });

  test("goes where it is sent, and hunts on from there", () => {
    const acts = [[20, (world) => world.enemy("h").moveTo({ area: "hall", x: 38, y: 2 })]];
    let nearest = Number.POSITIVE_INFINITY;
    const staged = chase(DIVIDED, { players: [west], enemies: [east], acts }).until(1000, (now) => {
      nearest = Math.min(nearest, gap(now.enemy("h"), point(38, 2)));
    });
    expect(nearest).toBeLessThan(0.1);
    expect(firstHit(staged, "h")).toBeLessThan(1000);
  });

  test("hunts for the players as their ally, and is hunted in turn", () => {
    const enemies = [{ ...enemy("ally", type, 10, 6), team: "players" }, east];
    const staged = chase(DIVIDED, { players: [west], enemies }).until(500);
    expect(targetsOf(staged, "ally")).toEqual(["h"]);
    expect(staged.all("swingLanded", { attacker: "ally", victim: "h" }).length).toBeGreaterThan(0);
    expect(staged.all("swingLanded", { attacker: "h", victim: "ally" }).length).toBeGreaterThan(0);
  });

  test("shares one field with all that have the same foes, and a neutral has no foe", () => {
    const enemies = ["enemies", "enemies", "reds", "reds", "neutral"].map((team, n) => ({
      ...enemy(`h${n}`, type, 25 + 3 * n, 10),
      team,
    }));
    const staged = chase(DIVIDED, { players: [west], enemies }).until(50);
    expect(staged.world.quarries).toHaveLength(2);
    expect(targetsOf(staged, "h4")).toEqual([]);
  });
});
