import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { roundedProduct, roundedRemainder } from "../../src/sim/math/rounding.ts";
import { field, run, stage } from "../support/scenario.ts";
import { anvil, dummy, EAST, enemy, NORTH, POST, place, player, strike, WEST } from "./builders.ts";

const yard = { ticks: 12, map: field(20), set: POST, players: [player("a", 10, 10)], script: [strike(1)] };
const victims = (file) =>
  run({ ...yard, ...file })
    .all("swingLanded")
    .map(({ victim }) => victim);

function bearing(id, degrees, range, type = "post") {
  const radians = (degrees * Math.PI) / 180;
  return dummy(id, 10 + range * Math.cos(radians), 10 + range * Math.sin(radians), type);
}

describe("the arc", () => {
  test.each([
    ["reaches 1.5 u and 0.2 more, edge included", 0, 1.7, true],
    ["reaches no further", 0, 1.701, false],
    ["spans 50° and 12° more to one side, edge included", 62, 1, true],
    ["spans the same to the other side", -62, 1.7, true],
    ["spans no wider", 62.1, 1, false],
    ["misses what is behind", 180, 0.1, false],
    ["hits a target on the attacker's own spot", 0, 0, true],
  ])("it %s", (_rule, degrees, range, hit) => {
    expect(victims({ enemies: [bearing("d", degrees, range)] })).toEqual(hit ? ["d"] : []);
  });

  test("a body wider than usual adds its extra radius to the range", () => {
    const set = { ...POST, "enemies.post.radius": 0.85 };
    expect(victims({ set, enemies: [bearing("d", 0, 2.2)] })).toEqual(["d"]);
    expect(victims({ set, enemies: [bearing("d", 0, 2.21)] })).toEqual([]);
  });

  test("it is judged where bodies are when the swing lands, with no rewind", () => {
    const enemies = [dummy("then", 11, 10), dummy("now", 4, 3)];
    expect(victims({ enemies, script: [strike(1), place(11, "a", 3, 3)] })).toEqual(["now"]);
  });

  test("it never hits a player, and a miss is silent", () => {
    const played = run({ ...yard, players: [player("a", 10, 10), player("b", 11, 10)] });
    expect(played.player("b").hp).toBe(100);
    expect(new Set(played.events.map(({ event }) => event))).toEqual(new Set(["playerState"]));
  });

  test("it never reaches another island", () => {
    const players = [player("a", 10, 10, { dock: null })];
    expect(victims({ players, enemies: [dummy("d", 11, 10)] })).toEqual([]);
  });

  test("it passes over the dead", () => {
    const enemies = [{ ...bearing("weak", 0, 1), hp: 1 }, bearing("next", 30, 1)];
    expect(victims({ ticks: 40, enemies, script: [strike(1), strike(21)] })).toEqual(["weak", "next"]);
  });
});

describe("targets", () => {
  const enemies = [bearing("wide", 50, 0.5), bearing("near", -20, 1), bearing("ahead", 5, 1.6)];

  test("a swing hits one target: the nearest to the aim by angle, not by distance", () => {
    expect(victims({ enemies })).toEqual(["ahead"]);
  });

  test("maxTargets takes them in order of angle", () => {
    expect(victims({ enemies, set: { ...POST, "combat.maxTargets": 2 } })).toEqual(["ahead", "near"]);
  });

  test("a tie in angle goes to the lowest index", () => {
    expect(victims({ enemies: [bearing("z", 30, 1.5), bearing("y", -30, 1)] })).toEqual(["z"]);
  });
});

describe("damage", () => {
  test("unarmed it is 14, so a Rusher dies on the third hit", () => {
    const enemies = [dummy("r", 11, 10, "rusher")];
    const played = run({ ...yard, ticks: 60, enemies, script: [strike(1), strike(21), strike(41)] });
    expect(played.all("swingLanded").map(({ damage, lethal }) => [damage, lethal])).toEqual([
      [14, false],
      [14, false],
      [14, true],
    ]);
    expect(played.enemy("r")).toMatchObject({ hp: 0, phase: "dead", ai: { mode: "dead" } });
  });

  test("a weapon deals round(base × modifier), and 50 × 1.15 rounds up as written", () => {
    const played = run({
      ...yard,
      set: { ...POST, "items.axe": { kind: "weapon", damage: 50, damageModifier: 1.15 } },
      players: [player("a", 10, 10, { weapon: "axe" })],
      enemies: [dummy("d", 11, 10)],
    });
    expect(played.enemy("d").hp).toBe(1000 - 58);
  });

  test.each([
    [25, 0.1, 23],
    [5, 0.9, 1],
    [45, 0.3, 32],
    [10, 1, 0],
  ])("armour takes round(%i × (1 − %d)) = %i", (damage, damageReduction, taken) => {
    const played = run({
      ...yard,
      ticks: 21,
      set: { ...anvil({ damage }), "items.coat": { kind: "armor", damageReduction } },
      players: [player("a", 10, 10, { armor: "coat" })],
      enemies: [enemy("e", "anvil", 9, 10)],
    });
    expect(played.all("damageAbsorbed")).toMatchObject([{ attacker: "e", victim: "a", damage: taken }]);
    expect(played.player("a").hp).toBe(100 - taken);
  });

  test("rounding agrees with whole-number arithmetic for every factor of two decimals", () => {
    const halfUp = (hundredths) => Math.floor((hundredths + 50) / 100);
    const property = fc.property(fc.nat(2000), (whole) => {
      for (let percent = 0; percent <= 300; percent++) {
        if (roundedProduct(whole, percent / 100) !== halfUp(whole * percent)) return false;
        if (roundedRemainder(whole, percent / 100) !== halfUp(whole * Math.max(0, 100 - percent)))
          return false;
      }
      return true;
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("knockback", () => {
  const set = {
    ...POST,
    "combat.knockbackDistance": 1,
    "items.maul": { kind: "weapon", damage: 1, knockbackModifier: 2 },
  };
  const pincer = { ...yard, ticks: 30, set, enemies: [dummy("d", 11, 10)] };
  const lines = [strike(1, "b", WEST), strike(1, "a", EAST)];

  test("a hit pushes an enemy 1 u away from its attacker", () => {
    const played = run({ ...pincer, enemies: [dummy("d", 10.6, 10.8)] });
    expect(played.end().enemies).toMatchObject([{ x: 11.2, y: 11.6 }]);
  });

  test("two hits in a tick both hurt, but push once: a tie goes to the lowest id, whoever struck first", () => {
    for (const script of [lines, lines.toReversed()]) {
      const played = run({ ...pincer, players: [player("b", 12, 10), player("a", 10, 10)], script });
      expect(played.end().enemies).toMatchObject([{ x: 12, y: 10, hp: 1000 - 28 }]);
    }
  });

  test("the strongest push of a tick wins", () => {
    const players = [player("a", 10, 10), player("b", 12, 10, { weapon: "maul" })];
    expect(run({ ...pincer, players, script: lines }).end().enemies).toMatchObject([{ x: 9 }]);
  });

  test("a dull weapon pushes no harder than a fist", () => {
    const players = [player("a", 10, 10, { weapon: "maul" })];
    const played = run({ ...pincer, players, set: { ...set, "items.maul.durability": 0 } });
    expect(played.end().enemies).toMatchObject([{ x: 12 }]);
  });

  test("it stops at the land's edge, and the edge does no harm", () => {
    const played = stage({
      ...pincer,
      players: [player("a", 5, 1.5)],
      enemies: [dummy("d", 5, 0.5)],
      script: [strike(1, "a", NORTH)],
    }).until(30);
    expect(played.end().enemies).toMatchObject([{ x: 5, y: 0.35, hp: 986 }]);
  });
});
