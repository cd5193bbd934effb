import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { publicContent } from "../../src/content/public.ts";
import { hasLineOfSight } from "../../src/sim/map/line-of-sight.ts";
import { compileTerrain } from "../../src/sim/map/terrain.ts";
import { content } from "../support/content.ts";
import { stage } from "../support/scenario.ts";
import { damage, EAGER, npc } from "../tactical/support.ts";
import { anvil, dummy, enemy, POST, place, player, strike } from "./builders.ts";

/** A field with a wall down column 5, through the first `length` of its nine rows. */
const walled = (cell = "#", length = 9) =>
  Array.from({ length: 9 }, (_, y) => `.....${y < length ? cell : "."}......`);
const TOUGH = { "combat.maxHp": 10_000 };
const hurt = (staged) => staged.all("damageAbsorbed", { victim: "a" }).length;

describe("a line of sight", () => {
  const sees = (rows, [ax, ay], [bx, by]) =>
    hasLineOfSight(compileTerrain(rows), { x: ax, y: ay }, { x: bx, y: by });

  test("does not slip between two rocks that meet at a corner", () => {
    expect(sees([".#", "#."], [0.5, 0.5], [1.5, 1.5])).toBe(false);
    expect(sees(["#.", ".#"], [0.5, 1.5], [1.5, 0.5])).toBe(false);
  });

  test("is the same from either end, and agrees with walking the line in small steps", () => {
    const rows = fc.array(fc.string({ unit: fc.constantFrom(..."......#T~"), minLength: 8, maxLength: 8 }), {
      minLength: 8,
      maxLength: 8,
    });
    // Odd fractions keep the line off the corners of cells, which either answer would suit.
    const coordinate = (offset) => fc.nat(78).map((tenths) => tenths / 10 + offset);
    const property = fc.property(
      rows,
      coordinate(0.0131),
      coordinate(0.0473),
      coordinate(0.0717),
      coordinate(0.0291),
      (map, ax, ay, bx, by) => {
        const samples = Array.from({ length: 20_001 }, (_, i) => i / 20_000);
        const blocked = samples.some((t) =>
          "#T".includes(map[Math.floor(ay + (by - ay) * t)][Math.floor(ax + (bx - ax) * t)]),
        );
        expect([sees(map, [ax, ay], [bx, by]), sees(map, [bx, by], [ax, ay])]).toEqual([!blocked, !blocked]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

const ATTACKERS = [
  ["an arc", "anvil", anvil({ shape: "arc", range: 5, radius: 5 })],
  ["a slam", "anvil", anvil({ range: 5, radius: 5 })],
  ["a throw", "anvil", anvil({ shape: "thrownPoint", range: 5, radius: 1 })],
  ["a direct cast", "npc", npc({ poke: { onHit: [damage(1)] } }, EAGER, { moveSpeed: 0 })],
];

describe.each(ATTACKERS)("with wallsStopAttacks, %s", (_, type, set) => {
  const across = (cell, more = {}) =>
    stage({
      map: walled(cell),
      set: { ...TOUGH, ...set, ...more },
      players: [player("a", 3.5, 4.5)],
      enemies: [enemy("e", type, 7.5, 4.5)],
    }).until(100);

  test.each(["#", "T"])("is not even begun through %s", (cell) => {
    expect(across(cell).all("enemyPhase", { phase: "telegraph" })).toEqual([]);
  });

  test("crosses water, and crosses rock once the setting is off", () => {
    expect(hurt(across("~"))).toBeGreaterThan(0);
    expect(hurt(across("#", { "combat.wallsStopAttacks": false }))).toBeGreaterThan(0);
  });

  test("misses a player who gets behind rock during the telegraph", () => {
    const file = {
      set: { ...TOUGH, ...set, ...(type === "anvil" && { "enemies.anvil.attacks.0.radius": 5 }) },
      players: [player("a", 6.5, 4.5)],
      enemies: [enemy("e", type, 8.5, 4.5)],
      script: [place(15, "a", 4.5, 4.5)],
    };
    const hiding = stage({ ...file, map: walled() }).until(35);
    expect(hiding.all("enemyPhase", { phase: "active" })).toHaveLength(1);
    expect(hurt(hiding)).toBe(0);
    expect(hurt(stage({ ...file, map: walled("~") }).until(35))).toBe(1);
  });
});

test("a swing does not reach through rock, and takes the enemy that it can reach instead", () => {
  const swing = (cell) =>
    stage({
      map: walled(cell),
      set: { ...POST, "combat.baseRange": 2.5 },
      players: [player("a", 4.5, 4.5)],
      enemies: [dummy("behind", 6.5, 4.5), dummy("beside", 4.6, 5.6)],
      script: [strike(1, "a", [1, 0.7])],
    })
      .until(15)
      .all("swingLanded")
      .map(({ victim }) => victim);
  expect(swing("~")).toEqual(["behind"]);
  expect(swing("#")).toEqual(["beside"]);
});

test("a wide lunge does not hit what it passes on the far side of a wall", () => {
  const lunge = (cell) =>
    stage({
      map: walled(cell),
      set: { ...TOUGH, ...anvil({ shape: "lunge", range: 8, activeMs: 600 }, { radius: 2 }) },
      players: [player("a", 4.5, 4.5), player("b", 6.5, 4.4)],
      enemies: [enemy("e", "anvil", 6.5, 0.5)],
    }).until(55);
  expect(hurt(lunge("~"))).toBe(1);
  expect(
    lunge("#")
      .all("damageAbsorbed")
      .map(({ victim }) => victim),
  ).toEqual(["b"]);
});

describe("an NPC with no line to its target", () => {
  const against = (type, map) =>
    stage({ map, set: TOUGH, players: [player("a", 3.5, 1.5)], enemies: [enemy("e", type, 7.5, 1.5)] }).until(
      500,
    );

  test.each(["archer", "caster", "melee"])("goes round the wall to get one, as a tactical %s", (type) => {
    expect(hurt(against(type, walled("#", 6)))).toBeGreaterThan(0);
  });

  test.each(["archer", "melee", "spacer", "rusher"])("gives up if there is no way round, as a %s", (type) => {
    const staged = against(type, walled());
    expect(hurt(staged)).toBe(0);
    expect(staged.all("enemyMode", { enemy: "e", mode: "return" }).length).toBeGreaterThan(0);
  });

  test.each(["archer", "caster", "healer", "crowd-controller"])(
    "does not back out of its line again and again, as a %s beside a rock",
    (type) => {
      const map = Array.from({ length: 9 }, (_, y) => (y === 4 ? "......#......" : "............."));
      const staged = stage({
        map,
        set: TOUGH,
        players: [player("a", 5.5, 4.5)],
        enemies: [enemy("e", type, 7.5, 3.5)],
      }).until(750);
      // Each casts at least every 3 s when it has a line.
      expect(hurt(staged)).toBeGreaterThanOrEqual(3);
    },
  );

  test("is a healer that walks round to its patient", () => {
    const staged = stage({
      map: walled("#", 6),
      players: [player("a", 11.5, 8.5)],
      set: { "ai.archetypes.healer.controller.detectionRadius": 0 },
      enemies: [enemy("h", "healer", 7.5, 1.5), enemy("m", "melee", 3.5, 1.5, { hp: 5, dummy: true })],
    });
    let sawAtCast;
    staged.until(400, ({ world }) => {
      const cast = staged.all("castStarted", { enemy: "h" }).length > 0;
      if (cast) sawAtCast ??= hasLineOfSight(world.enemies[0].area.terrain, ...world.enemies);
    });
    expect(sawAtCast).toBe(true);
    expect(staged.all("healed", { subject: "m" }).length).toBeGreaterThan(0);
  });
});

describe.each(["rusher", "melee"])("a %s", (type) => {
  const notices = (cell, set) =>
    stage({ map: walled(cell), set, players: [player("a", 4.5, 4.5)], enemies: [enemy("e", type, 7.5, 4.5)] })
      .until(100)
      .all("enemyMode", { mode: "aggro" }).length > 0;

  test("notices a player through rock, unless it needs sight", () => {
    expect(notices("#", {})).toBe(true);
    expect(notices("#", { "enemy-ai.needsSight": true })).toBe(false);
    expect(notices("~", { "enemy-ai.needsSight": true })).toBe(true);
  });
});

test("content that leaves both settings off keeps the hash that it had without them", () => {
  const { wallsStopAttacks: _walls, ...combat } = content.combat;
  const { needsSight: _sight, ...ai } = content["enemy-ai"];
  const off = { ...content, combat: { ...combat, wallsStopAttacks: false } };
  expect(publicContent(off).dataHash).toBe(publicContent({ ...content, combat, "enemy-ai": ai }).dataHash);
  expect(publicContent(off).dataHash).not.toBe(publicContent(content).dataHash);
});
