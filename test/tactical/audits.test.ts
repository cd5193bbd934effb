import { describe, expect, test } from "vitest";
import { abilityIntents, brainRates } from "../../src/content/brain-readout.ts";
import { checkContent, loadContent } from "../../src/content/load.ts";
import { publicContent } from "../../src/content/public.ts";
import { compileRules } from "../../src/content/rules.ts";
import { edited, faultsAfter } from "../content/edit.ts";
import { content } from "../support/content.ts";

test("every shipped NPC can fight, and every shipped archetype is valid", () => {
  expect(faultsAfter({})).toEqual([]);
});

test("an archetype fills the slots, and one that it leaves empty keeps the enemy's own", () => {
  const ai = { attack: { preferredDistance: 1 }, threat: { aggressionHitBonus: 9 } };
  const { npcTypes } = compileRules(loadContent(edited({ "enemies.archer.ai": ai })));
  expect(npcTypes.get("archer").brains).toMatchObject([
    { attack: { preferredDistance: 6 }, threat: { aggressionHitBonus: 9 }, follow: { followDistance: 3 } },
  ]);
});

test("the effective rate is the nearest whole divisor of the tick", () => {
  const rates = brainRates(loadContent(edited({ "ai.archetypes.melee.controller.aiTickRate": 7 })));
  expect(rates.find(({ enemy }) => enemy === "melee")).toMatchObject({ requestedHz: 7, effectiveHz: 50 / 7 });
  expect(rates.find(({ enemy }) => enemy === "rogue")).toMatchObject({ requestedHz: 8, effectiveHz: 50 / 6 });
});

describe("derived intents", () => {
  const buff = (effect) => [{ do: "buff", effect }];
  const CASES = {
    nothing: [[], [], "foes"],
    hurt: [[{ do: "damage", amount: 1 }], ["damage"], "foes"],
    cure: [[{ do: "heal", amount: 1 }], ["heal"], "allies"],
    rise: [[{ do: "revive" }], ["revive"], "allies"],
    jeer: [[{ do: "taunt" }, { do: "threat", points: 1 }], ["threat"], "foes"],
    kick: [[{ do: "interrupt" }, { do: "knockback", distance: 1 }], ["control"], "foes"],
    purify: [[{ do: "dispel", removes: "harmful" }], ["dispel", "buff"], "allies"],
    purge: [[{ do: "dispel", removes: "helpful" }], ["dispel", "debuff"], "foes"],
    call: [[{ do: "summon", type: "melee" }], ["summon"], "allies"],
    root: [buff("snared"), ["control"], "foes"],
    plate: [buff("braced"), ["buff"], "allies"],
    weaken: [buff("rattled"), ["debuff"], "foes"],
    regrow: [buff("renewed"), ["heal"], "allies"],
    poison: [buff("bleeding"), ["damage"], "foes"],
    drain: [
      [
        { do: "damage", amount: 1, when: { chance: 0 } },
        { do: "heal", amount: 1, to: "self" },
      ],
      ["damage", "heal"],
      "foes",
    ],
  };
  const abilities = Object.entries(CASES).map(([id, [onHit]]) => [
    `ai.abilities.${id}`,
    { castMs: 400, onHit },
  ]);
  const overridden = { castMs: 400, onHit: buff("rattled"), intentOverride: ["buff"] };
  const readings = abilityIntents(
    loadContent(edited({ ...Object.fromEntries(abilities), "ai.abilities.odd": overridden })),
  );
  const readingOf = (id) => readings.find(({ ability }) => ability === id);

  test.each(Object.entries(CASES))("%s reads as it was written", (id, [, intents, side]) => {
    expect(readingOf(id)).toMatchObject({ intents, side, overridden: false });
  });

  test("an override replaces them outright", () => {
    expect(readingOf("odd")).toMatchObject({ intents: ["buff"], side: "allies", overridden: true });
  });
});

/** The faults of one pass are independent, so each table is checked at once. */
function reports(table) {
  const faults = faultsAfter(Object.fromEntries(table.map(([path, value]) => [path, value])));
  test.each(table)("%s = %j", (_path, _value, expected) => {
    expect(faults).toContainEqual(expect.stringMatching(expected));
  });
}

describe("NPCs that cannot fight, and why", () => {
  reports([
    ["enemies.melee.abilities", [], /warning: enemies.melee.abilities has none .* never strike/],
    ["enemies.archer.abilities", ["nip"], /enemies.archer.abilities reach 1.2 at most, short of/],
    ["enemies.pet-caster.abilities", ["nip"], /pet-caster.abilities .* runs from any target that close/],
    ["enemies.healer.abilities", ["spark"], /healer.abilities has no heal/],
    ["enemies.defender.abilities", ["bash"], /defender.abilities has no taunt/],
    ["enemies.caster.abilities", ["bolt"], /caster.abilities lacks "barrier"/],
    ["enemies.rogue.abilities", ["stab", "mend"], /rogue.abilities\[1\] is "mend", which it never casts/],
    ["enemies.brute.moveSpeed", 0, /brute.moveSpeed is 0/],
    ["ai.personalities.pathetic.retreatHealthThreshold", 1, /pathetic-critter flees even at full health/],
    ["ai.abilities.stab.castMs", 380, /error: ai.abilities.stab.castMs is 380.* at least 400/],
    ["enemies.pet-melee.abilities", ["bite", "call-vermin"], /error: enemies.pet-melee.pet .* summons/],
    [
      "ai.abilities.call-vermin.onFire.0.type",
      "warden",
      /error: enemies.warden summons "warden", which summons/,
    ],
  ]);
});

describe("archetypes that contradict themselves", () => {
  reports([
    ["ai.archetypes.archer.attack.minComfortDistance", 6, /backs away from its own preferredDistance/],
    ["ai.archetypes.melee.attack.movementVarietyChance", 0.5, /never manoeuvres/],
    ["ai.archetypes.caster.attack.safeDistance", 5, /feels safe where it fights/],
    ["ai.archetypes.rogue.attack.preferredDistance", 1, /opens at arm's length/],
    ["ai.archetypes.defender.personality", "pathetic", /would leave its ward/],
    ["ai.archetypes.healer.controller.leashRange", 2, /ignores foes that it can see/],
    ["ai.archetypes.brute.controller.detectionRadius", 17, /only within its lod's activeDistance/],
    ["ai.archetypes.pet-melee.follow.stopDistance", 2, /stopDistance below followDistance/],
    ["ai.personalities.berserker.retreatHealthThreshold", 0.2, /a berserker NPC never flees/],
    ["ai.personalities.rampaging.targetingMode", "weakest", /picks at random/],
    ["ai.abilities.slash.range", 1.6, /can miss a still target/],
    ["enemies.melee.ai", { lod: "dense" }, /enemies.melee.ai.lod has no effect/],
  ]);
});

describe("timings that disagree", () => {
  reports([
    ["ai.archetypes.melee.controller.stuckWarpTimeout", 2, /warps before it has tried/],
    ["ai.archetypes.rogue.controller.aiTickRate", 0.25, /updates only every 4 s/],
    ["ai.abilities.slash.castMs", 510, /ticks of 20 make 520/],
    ["ai.effects.burning.pulseMs", 4000, /ends before its first pulse/],
    ["ai.lod.dense.farInterval", 1, /more often as players leave/],
    ["ai.lod.standard.farDistance", 1, /error: .* distances in rising order/],
  ]);
});

describe("references", () => {
  reports([
    ["enemies.melee.archetype", "mele", /error: .* not in ai\/archetypes. Did you mean "melee"/],
    ["enemies.rogue.abilities", ["stab", "stab"], /error: .* repeats "stab"/],
    ["enemies.archer.preferredRange", 5, /warning: .* is for a flat brain/],
    ["enemies.rusher.archetype", "melee", /error: .* Add "brain": "tactical"/],
    ["ai.archetypes.archer.lod", "constructor", /error: .* not in ai\/lod/],
    ["ai.abilities.snare.onHit.0.effect", "snare", /error: .* Did you mean "snared"/],
    ["ai.rotations.caster.entries.0.when", { phase: "enrage" }, /error: .* Did you mean "enraged"/],
    [
      "ai.trees.warden.nodes.choose.children",
      ["charge", "run-down", "x"],
      /error: .* "charge", which is already under/,
    ],
    ["ai.bosses.warden.phases.2.health", 0.7, /error: .* below the phase before it/],
    ["ai.packs.hunters.members.0.type", "rusher", /error: .* whose brain is flat/],
    ["lands.warden-keep.boss", "wardn", /error: .* Did you mean "warden"/],
    ["lands.warden-keep.packsByBand.shore", ["scavenger"], /error: .* Did you mean "scavengers"/],
  ]);

  test("a game can drop the tactical enemies, with or without their folder", () => {
    const flat = Object.entries(content.enemies).filter(([, { brain }]) => brain === "flat");
    const bare = { enemies: Object.fromEntries(flat), "lands.warden-keep": undefined };
    expect(checkContent(edited(bare)).content).toBeDefined();
    expect(faultsAfter({ ...bare, ai: undefined })).toEqual([]);
  });
});

test("clients get no archetype, and a tree's meta is not hashed", () => {
  const shown = publicContent(content);
  expect(JSON.stringify(shown)).not.toMatch(/aggression|preferredDistance|personalit/);
  expect(publicContent(loadContent(edited({ "ai.trees.warden.meta": { x: 1 } }))).dataHash).toBe(
    shown.dataHash,
  );
});
