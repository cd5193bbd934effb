import { describe, expect, test } from "vitest";
import { stepPlay } from "../../src/scenario/runner.ts";
import { rehash } from "../../src/sim/core/spatial-hash.ts";
import { field } from "../support/scenario.ts";
import {
  arena,
  blackboardOf,
  enemy,
  gap,
  line,
  modesOf,
  npc,
  place,
  player,
  targetOf,
  threatsOf,
} from "./support.ts";

const moveTo = (tick, who, x, y) => line(tick, who, "moveTo", { to: [x, y] });

const MAZE = [".#.......", ".#.#####.", ".#.#...#.", ".#.#.#.#.", "...#.#..."];
const SEALED = [".........", "....#####", "....#...#", "....#...#", "....#...#", "....#####"];
const walker = (map, script, more = {}) =>
  arena({ map, enemies: [enemy("n", "melee", 0.5, 0.5)], script, ...more });

describe("an ordered walk", () => {
  test.each(["melee", "brute", "warden", "pet-healer"])(
    "a %s walks a maze to its end, with no player about, and stays",
    (type) => {
      const staged = walker(MAZE, [moveTo(1, "n", 4.5, 4.5)], { enemies: [enemy("n", type, 0.5, 0.5)] });
      let walked = 0;
      let last = { ...staged.enemy("n") };
      staged.until(1000, () => {
        walked += gap(last, staged.enemy("n"));
        last = { ...staged.enemy("n") };
      });
      const [{ length }] = staged.all("pathResult");
      expect(staged.all("pathResult")).toMatchObject([{ tick: 1, result: "complete" }]);
      // The way through the centres of the cells is 28 long.
      expect(length).toBeLessThanOrEqual(28);
      // It turns a corner as soon as it can see the next.
      expect(walked).toBeLessThanOrEqual(length + 0.01);
      expect(gap(last, { x: 4.5, y: 4.5 })).toBeLessThan(0.02);
      expect(staged.all("enemyStuck")).toEqual([]);
    },
  );

  test("a straight walk is reported too", () => {
    expect(
      walker(field(9), [moveTo(1, "n", 3.5, 4.5)])
        .until(1)
        .all("pathResult"),
    ).toMatchObject([{ result: "complete", length: 5 }]);
  });

  test("the end of a partial path is no arrival: the NPC is stuck there, and then gives up", () => {
    const staged = walker(SEALED, [moveTo(1, "n", 6.5, 3.5)]);
    const progress = new Set();
    staged.until(600, () => progress.add(blackboardOf(staged, "n").path.progress));
    expect(staged.all("pathResult")).toMatchObject([{ result: "partial" }]);
    expect([...progress]).toEqual(["moving", "stuck", "idle"]);
    expect(gap(staged.enemy("n"), { x: 6.5, y: 3.5 })).toBeGreaterThan(2.5);
  });

  test("a goal in a wall stands for the nearest ground, and one far off the map fails", () => {
    const results = (x) =>
      walker(MAZE, [moveTo(1, "n", x, 1.5)])
        .until(1)
        .all("pathResult");
    expect([results(3.5), results(200)]).toMatchObject([
      [{ result: "complete" }],
      [{ result: "failed", length: 0 }],
    ]);
  });

  test("a second search within 0.5 s is throttled, and made when that has passed", () => {
    const staged = walker(MAZE, [moveTo(1, "n", 4.5, 4.5), moveTo(5, "n", 8.5, 0.5)]).until(400);
    expect(staged.all("pathResult").map(({ tick, result }) => [tick, result])).toEqual([
      [1, "complete"],
      [5, "throttled"],
      [26, "complete"],
    ]);
    expect(gap(staged.enemy("n"), { x: 8.5, y: 0.5 })).toBeLessThan(0.02);
  });

  test("a crowd gets four searches a tick, and every one of it arrives", () => {
    const map = field(24).map((row, y) => (y > 2 ? `${row.slice(0, 12)}#${row.slice(13)}` : row));
    const enemies = Array.from({ length: 20 }, (_, i) =>
      enemy(`n${i}`, "melee", 2 + (i % 4) * 2, 12 + Math.floor(i / 4) * 2),
    );
    const script = enemies.map(({ id, at }) => moveTo(1, id, at[0] + 13, at[1]));
    const staged = arena({ map, enemies, script }).until(1300);
    expect(staged.ticksOf("pathResult", { result: "throttled" })).toEqual(Array(16).fill(1));
    expect(staged.ticksOf("pathResult", { result: "complete" }).slice(0, 20)).toEqual(
      [1, 2, 3, 4, 5].flatMap((tick) => Array(4).fill(tick)),
    );
    for (const { id, at } of enemies)
      expect(gap(staged.enemy(id), { x: at[0] + 13, y: at[1] })).toBeLessThan(1.5);
  });

  test("only an enemy with a tactical brain takes the order", () => {
    expect(() => walker(MAZE, [moveTo(1, "n", 4, 4)], { enemies: [enemy("n", "rusher", 0.5, 0.5)] })).toThrow(
      /no such enemy with a tactical brain/,
    );
  });
});

describe("stuck recovery", () => {
  /** An NPC that a fault of some kind has left inside a wall, where the mover lets it go nowhere. */
  function wedged(set) {
    const { play, world } = walker(MAZE, [moveTo(1, "n", 8.5, 4.5)], { set });
    const [body] = world.enemies;
    rehash(world.spatialHash, Object.assign(body, { x: 1.5, y: 1.5 }));
    const events = Array.from({ length: 900 }, () => stepPlay(play)).flat();
    return { body, recoveries: events.filter(({ event }) => event === "enemyStuck") };
  }

  test("it repaths every 2.5 s, which resets no timer, and warps free at 8 s", () => {
    const { body, recoveries } = wedged({});
    expect(recoveries.map(({ tick, recovery }) => [tick - 1, recovery])).toEqual([
      [125, "repath"],
      [250, "repath"],
      [375, "repath"],
      [400, "warp"],
    ]);
    expect(gap(body, { x: 8.5, y: 4.5 })).toBeLessThan(0.02);
  });

  test("with a warp timeout of 0 it never warps", () => {
    const { recoveries } = wedged({ "ai.archetypes.melee.controller.stuckWarpTimeout": 0 });
    expect(new Set(recoveries.map(({ recovery }) => recovery))).toEqual(new Set(["repath"]));
  });
});

describe("a target that cannot be reached", () => {
  const walledIn = (script) =>
    arena({
      map: SEALED,
      players: [player("a", 6.5, 3.5)],
      enemies: [enemy("n", "melee", 1.5, 3.5)],
      script,
    });

  test("is dropped after 6 s, with its threat, and not taken up again", () => {
    const staged = walledIn([]);
    expect(targetOf(staged.until(300), "n")).toBe("a");
    expect([targetOf(staged.until(318), "n"), threatsOf(staged, "n")]).toEqual([undefined, {}]);
    expect(modesOf(staged.until(1000), "n")).toEqual(["aggro", "return", "idle"]);
  });

  test("is fought again once it comes out", () => {
    expect(targetOf(walledIn([place(400, "a", 2.5, 0.5)]).until(500), "n")).toBe("a");
  });
});

describe("at rest", () => {
  const watched = (movement, more) =>
    arena({
      set: npc({}, { movement }),
      players: [player("a", 28, 28)],
      enemies: [enemy("n", "npc", 8, 8, more)],
    });

  test("an idle NPC stands at its post", () => {
    expect(watched({}).until(600).enemy("n")).toMatchObject({ x: 8, y: 8 });
  });

  test("a wanderer strolls, and keeps within its radius", () => {
    const staged = watched({ atRest: "wander", wanderRadius: 3, pause: 0.5 });
    const gaps = [];
    staged.until(1500, () => gaps.push(gap(staged.enemy("n"), { x: 8, y: 8 })));
    expect(Math.max(...gaps)).toBeGreaterThan(1.5);
    expect(Math.max(...gaps)).toBeLessThanOrEqual(3);
  });

  test("a patrol visits its points in order, and starts over", () => {
    const staged = watched(
      { atRest: "patrol", pause: 0.5 },
      {
        patrol: [
          [11, 8],
          [11, 11],
        ],
      },
    );
    const stops = [];
    staged.until(700, ({ events, world }) => {
      const { x, y } = staged.enemy("n");
      if (events.at(-1)?.tick === world.tick && events.at(-1).mode === "idle")
        stops.push([Math.round(x), Math.round(y)]);
    });
    expect(stops.slice(0, 4)).toEqual([
      [11, 8],
      [11, 11],
      [8, 8],
      [11, 8],
    ]);
  });
});
