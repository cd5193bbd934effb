import { describe, expect, test } from "vitest";
import { checkContent, loadContent } from "../../src/content/load.ts";
import { edited, faultsAfter } from "./edit.ts";

const ATTACK = "enemies.rusher.attacks.0";

test("the shipped content has no error and no warning", () => {
  expect(faultsAfter({})).toEqual([]);
});

describe("ranges", () => {
  test.each([
    ["enemy-ai.aggroRadius", 4, 10],
    ["enemy-ai.leashRadius", 10, 20],
    ["enemy-ai.deAggroSecs", 3, 12],
    ["enemy-ai.separationRadius", 0.8, 2],
    ["combat.reviveReach", 1, 2.5],
  ])("%s runs from %d to %d", (path, least, most) => {
    expect([...faultsAfter({ [path]: least }), ...faultsAfter({ [path]: most })]).toEqual([]);
    expect(faultsAfter({ [path]: least - 0.5 })).toEqual([
      `error: ${path} is ${least - 0.5}. It must be at least ${least}.`,
    ]);
    expect(faultsAfter({ [path]: most + 0.5 })).toEqual([
      `error: ${path} is ${most + 0.5}. It must be at most ${most}.`,
    ]);
  });

  test("a duration is a whole number of milliseconds", () => {
    expect(faultsAfter({ "combat.staggerMs": 0.6 })).toEqual([
      "error: combat.staggerMs is 0.6. It must be a whole number.",
    ]);
  });

  test("a band's lower bound comes first", () => {
    expect(faultsAfter({ "combat.enemyHpBand": [200, 14] })).toEqual([
      "error: combat.enemyHpBand is [200,14]. Write the lower bound first.",
    ]);
  });

  test("a land is gone before the next one docks", () => {
    const pace = { windowSecs: 60, absentSecs: 10, graceSecs: 11, preloadSecs: 5 };
    expect(faultsAfter({ "tide.paces.quick": pace })).toEqual([
      expect.stringMatching(/^error: tide.paces.quick.graceSecs is 11/),
    ]);
  });

  test("a name is one line of text", () => {
    expect(faultsAfter({ "enemies.rusher.name": "\u001b[31mRusher" })).toEqual([
      'error: enemies.rusher.name is "\\u001b[31mRusher". A name is one line of text. Take out its control characters.',
    ]);
  });
});

describe("timing", () => {
  test("a telegraph lasts at least 400 ms", () => {
    expect(faultsAfter({ [`${ATTACK}.telegraphMs`]: 400 })).toEqual([]);
    expect(faultsAfter({ [`${ATTACK}.telegraphMs`]: 399 })).toEqual([
      "error: enemies.rusher.attacks[0].telegraphMs is 399. Players need at least 400 to react.",
    ]);
  });

  test("a chained lunge's telegraph has the same floor, and fits in the lunge before it", () => {
    const chained = (telegraphMs) =>
      faultsAfter({
        "enemies.charger.attacks.0.activeMs": 640,
        "enemies.charger.attacks.0.chain": { telegraphMs },
      });
    expect(chained(399)).toEqual([expect.stringMatching(/^error: .*at least 400 to react/)]);
    expect(chained(640)).toEqual([]);
    expect(chained(641)).toEqual([expect.stringMatching(/^error: .*at most activeMs, 640/)]);
  });

  test("only a lunge can chain", () => {
    expect(faultsAfter({ [`${ATTACK}.chain`]: { telegraphMs: 400 } })).toEqual([
      expect.stringMatching(/^error: .*Only a "lunge" can chain/),
    ]);
  });

  test.each(["combat", "harvest"])("a %s swing takes at least 180 ms to land", (file) => {
    const swing = (active) =>
      faultsAfter({ [`${file}.swingWindupMs`]: 100, [`${file}.swingActiveMs`]: active });
    expect(swing(80)).toEqual([]);
    expect(swing(79)).toEqual([
      `error: ${file}.swingWindupMs is 100. With swingActiveMs it comes to 179, and must come to at least 180.`,
    ]);
  });

  test("a dash that is ready again before it ends gets a warning", () => {
    expect(faultsAfter({ "movement.dashCooldownMs": 200 })).toEqual([
      expect.stringMatching(/^warning: movement.dashCooldownMs is 200/),
    ]);
  });
});

describe("enemies", () => {
  test("guards never thin out inland", () => {
    const density = (shore, mid, deep) =>
      faultsAfter({ "enemy-ai.guardDensityByBand": { shore, mid, deep } });
    expect(density([1, 2], [1, 2], [1, 2])).toEqual([]);
    expect(density([2, 2], [1, 2], [2, 3])).toEqual([
      expect.stringMatching(/^error: \S+\.mid is \[1,2\].*shore's, \[2,2\]/),
    ]);
    expect(density([0, 1], [1, 4], [2, 3])).toEqual([
      expect.stringMatching(/^error: \S+\.deep is \[2,3\].*mid's, \[1,4\]/),
    ]);
  });

  test("a density cap above 1 gets a warning, and one of 0 is an error", () => {
    const cap = (value) => faultsAfter({ "enemy-ai.maxUninterruptibleTelegraphsPerTarget": value });
    expect(cap(2)).toEqual([expect.stringMatching(/^warning: .*no way out/)]);
    expect(cap(0)).toEqual([expect.stringMatching(/^error: .*at least 1/)]);
  });

  test.each([
    ["enemies.rusher.hp", "enemyHpBand"],
    [`${ATTACK}.damage`, "enemyDamageBand"],
  ])("%s outside %s gets a warning, and still loads", (path, band) => {
    const at = (value) => ({ [`combat.${band}`]: [2, 499], [path]: value });
    const warnings = (value) => faultsAfter(at(value)).filter((fault) => fault.includes("rusher"));
    expect([...warnings(2), ...warnings(499)]).toEqual([]);
    for (const value of [1, 500]) {
      expect(warnings(value)).toEqual([
        expect.stringMatching(`^warning: .* is ${value}, outside 2 to 499.*${band}`),
      ]);
      expect(checkContent(edited(at(value))).content).toBeDefined();
    }
  });

  test("an attack that starts beyond its own reach gets a warning", () => {
    expect(faultsAfter({ [`${ATTACK}.range`]: 3, [`${ATTACK}.radius`]: 2 })).toEqual([
      expect.stringMatching(/^warning: .*range is 3, but the attack's radius is 2/),
    ]);
  });

  test("two attacks of one enemy cannot share a name", () => {
    const attack = { attackId: "bite", telegraphMs: 400, activeMs: 100, recoveryMs: 100, damage: 10 };
    expect(faultsAfter({ "enemies.rusher.attacks": [attack, attack] })).toEqual([
      expect.stringMatching(/^error: enemies.rusher.attacks\[1\].attackId is "bite"/),
    ]);
  });

  test("an enemy, a weapon and armour need only their essentials", () => {
    expect(
      faultsAfter({
        "enemies.imp": {
          hp: 30,
          moveSpeed: 3,
          attacks: [{ telegraphMs: 400, activeMs: 100, recoveryMs: 300, damage: 5 }],
        },
        "items.stick": { kind: "weapon", damage: 500, damageModifier: 1.15, durability: 0 },
        "items.hide": { kind: "armor", damageReduction: 1, durability: 1 },
      }),
    ).toEqual([]);
  });
});

test("loading refuses content with errors, and lists them all", () => {
  const source = edited({ "combat.maxHp": 0, "tide.startingLand": "atlantis" });
  expect(() => loadContent(source)).toThrow(/combat.maxHp is 0.*\n.*tide.startingLand is "atlantis"/);
});
