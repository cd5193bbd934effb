import { describe, expect, test } from "vitest";
import { describeFault } from "../../src/faults/fault.ts";
import { checkScenario } from "../../src/scenario/load.ts";
import { defineGame, gameRulesOf } from "../../src/sim/script/definition.ts";
import { field, stage } from "../support/scenario.ts";
import { editedClasses, faultsOfClasses } from "./classes.ts";
import { edited, faultsAfter } from "./edit.ts";

const QUICK_WOLF = { "enemies.wolf.attacks.0.telegraphMs": 100 };
const QUICK_BOLT = { "ai.abilities.frost-bolt.castMs": 0, "ai.abilities.frost-bolt.charge": undefined };
const WOLF_IS_QUICK = '"wolf" warns of an attack for only 100 ms. Players need at least 400 to react.';

describe("the floor on a telegraph", () => {
  test.each([
    ["an ally", QUICK_WOLF],
    ["a neutral", { ...QUICK_WOLF, "enemies.wolf.team": "neutral" }],
    ["a tactical ally", { ...QUICK_BOLT, "enemies.frost-mage.team": "players" }],
    ["a pet", { ...QUICK_BOLT, "enemies.frost-mage.pet": true, "areas.yard.objects.mage": undefined }],
    ["a taunt", { ...QUICK_BOLT, "ai.abilities.frost-bolt.onHit": [{ do: "taunt" }] }],
  ])("does not hold for %s", (_, changes) => {
    expect(faultsOfClasses(changes)).toEqual([]);
  });

  test("holds for every team that fights players, and for a class's ability that an enemy casts too", () => {
    expect(faultsOfClasses({ ...QUICK_WOLF, "enemies.wolf.team": "beasts" })).toEqual([
      "error: enemies.wolf.attacks[0].telegraphMs is 100. Players need at least 400 to react.",
    ]);
    expect(faultsOfClasses({ "enemies.frost-mage.abilities.1": "snare" })).toEqual([
      expect.stringMatching(/^error: .*snare.castMs is 300, and "frost-mage" casts it at foes/),
    ]);
  });

  test.each([
    ["enemies.slinger.attacks.0", "telegraphMs"],
    ["ai.abilities.frost-bolt", "castMs"],
  ])("counts the charge of %s", (path, key) => {
    const charged = (ms) =>
      faultsOfClasses({ [`${path}.${key}`]: 100, [`${path}.charge`]: { ms, power: 1 } });
    expect(charged(300)).toEqual([]);
    expect(charged(280)).toEqual([
      expect.stringMatching(/^error: .* is 100, which with its charge makes 380/),
    ]);
  });

  test.each([
    { shape: "arc" },
    { shape: "projectile", speed: 10, range: 5, radius: 0.2 },
    { shape: "lunge", range: 3, activeMs: 300, chain: { telegraphMs: 0 } },
  ])("an ally with no telegraph at all lands its $shape", (attack) => {
    const attacks = [{ telegraphMs: 0, activeMs: 100, recoveryMs: 200, damage: 1, ...attack }];
    const enemies = [
      { id: "wolf", type: "wolf", at: [2.5, 2.5] },
      { id: "prey", type: "brawler", at: [2.5, 5.5], dummy: true },
    ];
    const file = { map: field(12), players: [{ id: "a", at: [9.5, 9.5] }], enemies };
    const play = stage(file, undefined, editedClasses({ "enemies.wolf.attacks": attacks })).until(100);
    expect(play.all("swingLanded", { attacker: "wolf", victim: "prey" }).length).toBeGreaterThan(1);
  });
});

describe("a quick ally cannot be set against players", () => {
  test("by a spawn object", () => {
    const spawn = (team) =>
      faultsOfClasses({
        ...QUICK_WOLF,
        "areas.yard.objects.den": { kind: "spawn", type: "wolf", at: [5, 5], team },
      });
    expect(spawn(undefined)).toEqual([]);
    expect(spawn("enemies")).toEqual([
      `error: areas.yard.objects.den sets "wolf" against players. ${WOLF_IS_QUICK}`,
    ]);
  });

  test("by a summoner, whose team it would take", () => {
    expect(faultsOfClasses({ ...QUICK_WOLF, "enemies.frost-mage.abilities.1": "call-wolf" })).toEqual([
      `error: enemies.frost-mage summons "wolf" against players. ${WOLF_IS_QUICK}`,
    ]);
  });

  test("by a land, be it the content's or a scenario's", () => {
    const quickPet = {
      "ai.abilities.snap": { castMs: 100, onHit: [{ do: "damage", amount: 1 }] },
      "enemies.pet-melee.abilities": ["snap"],
    };
    const guarded = { ...quickPet, "lands.driftwood-cove.guardArchetypesByBand.deep": ["pet-melee"] };
    const fault = [expect.stringContaining('guardArchetypesByBand.deep[0] sets "pet-melee" against players')];
    expect(faultsAfter(quickPet)).toEqual([]);
    expect(faultsAfter(guarded)).toEqual(fault);
    const map = edited(guarded).lands["driftwood-cove"];
    expect(
      checkScenario({ ticks: 1, map }, edited(quickPet)).faults.map((each) => describeFault(each)),
    ).toEqual(fault);
  });

  test("by a scenario", () => {
    const enemies = [{ id: "w", type: "wolf", team: "enemies", at: [2, 2] }];
    const { faults } = checkScenario({ ticks: 1, enemies }, editedClasses(QUICK_WOLF));
    expect(faults.map((each) => describeFault(each))).toEqual([
      `enemies[0] sets "wolf" against players. ${WOLF_IS_QUICK}`,
    ]);
  });

  test("by a script, not even through one that summons it", () => {
    const druid = { brain: "tactical", team: "players", hp: 9, moveSpeed: 1, abilities: ["call-wolf"] };
    const failuresOf = (type, team) => {
      const game = defineGame({});
      game.on("runStarted", (world) => void world.spawn(type, "hall.door", { team }));
      const play = stage(
        {},
        gameRulesOf(game, ""),
        editedClasses({ ...QUICK_WOLF, "enemies.druid": druid }),
      ).until(2);
      return play.all("gameFailed").map(({ cause }) => cause);
    };
    expect(failuresOf("wolf", undefined)).toEqual([]);
    expect(failuresOf("wolf", "neutral")).toEqual([]);
    expect(failuresOf("wolf", "beasts")).toEqual([expect.stringContaining(WOLF_IS_QUICK)]);
    expect(failuresOf("druid", "enemies")).toEqual([expect.stringContaining("What it summons is too quick")]);
  });
});
