import { describe, expect, test } from "vitest";
import { placeOf, ringCapacity } from "../../src/sim/ai/tactical/attack-slots.ts";
import { decide, NO_ABILITY } from "../../src/sim/ai/tactical/decision.ts";
import { rules } from "../support/content.ts";

const MELEE = { preferredDistance: 0, minComfortDistance: 0, emergencyRetreatThreshold: 0.5, range: 2 };
const ARCHER = { ...MELEE, preferredDistance: 15, minComfortDistance: 5, range: 20 };

function planFor(situation) {
  const plan = {};
  decide(plan, { health: 1, fleeThreshold: 0, radius: 0.35, previous: "close", ...situation });
  return plan;
}

const thresholdOf = (id) => rules.npcTypes.get(id).brains[0].fleeThreshold;

describe("the shared decision", () => {
  test("a pathetic critter flees at 0.45, where a raging beast fights on", () => {
    const at = (id, health) =>
      planFor({ ...MELEE, distance: 1, health, fleeThreshold: thresholdOf(id) }).decision;
    expect([at("pathetic-critter", 0.46), at("pathetic-critter", 0.45)]).toEqual(["attack", "flee"]);
    expect(at("raging-beast", 0.01)).toBe("attack");
  });

  test("flight comes before an emergency retreat", () => {
    expect(planFor({ ...ARCHER, distance: 1, health: 0.1, fleeThreshold: 0.2 }).decision).toBe("flee");
  });

  test.each([
    [2.49, "emergencyRetreat", false],
    [2.5, "backAway", true],
    [4.99, "backAway", true],
    [5, "attack", true],
    [20, "attack", true],
    [20.01, "close", false],
  ])("at %d, an archer's plan is %s", (distance, decision, fire) => {
    expect(planFor({ ...ARCHER, distance })).toMatchObject({ decision, fire });
  });

  test("it backs away without firing when nothing is ready", () => {
    expect(planFor({ ...ARCHER, distance: 4, range: NO_ABILITY })).toMatchObject({
      decision: "backAway",
      fire: false,
    });
  });

  test.each(["attack", "hold"])("after %s, a target may drift a tenth past the range", (previous) => {
    expect(planFor({ ...MELEE, distance: 2.19, previous }).decision).toBe("attack");
    expect(planFor({ ...MELEE, distance: 2.21, previous }).decision).toBe("close");
  });

  test("it closes to 0.9 of the range, and no further out than it prefers", () => {
    expect(planFor({ ...MELEE, distance: 9 }).distance).toBeCloseTo(1.8);
    expect(planFor({ ...ARCHER, distance: 30 }).distance).toBe(15);
  });

  test.each([
    ["close", 0.35, 1.09, "hold"],
    ["close", 0.35, 1.11, "close"],
    ["hold", 0.35, 1.2, "hold"],
    ["hold", 0.35, 1.22, "close"],
    ["close", 1, 2.19, "hold"],
    ["close", 1, 2.21, "close"],
  ])(
    "with nothing ready after %s, a body of radius %d at %d will %s",
    (previous, radius, distance, decision) => {
      expect(planFor({ ...MELEE, range: NO_ABILITY, previous, radius, distance }).decision).toBe(decision);
    },
  );
});

describe("slots", () => {
  test("a ring holds what fits, from 1 to 12", () => {
    expect([ringCapacity(2, 0.5), ringCapacity(0.1, 1), ringCapacity(20, 0.5)]).toEqual([9, 1, 12]);
  });

  test("the tenth of radius 0.5 on a ring of 2 stands at 3.35, half a slot round", () => {
    const [ninth, tenth] = [{}, {}];
    placeOf(ninth, 8, { radius: 2, bodyRadius: 0.5 });
    placeOf(tenth, 9, { radius: 2, bodyRadius: 0.5 });
    expect(ninth).toMatchObject({ outward: 0, first: 0 });
    expect(2 + tenth.outward).toBeCloseTo(3.35);
    expect(Math.atan2(tenth.bearing.y, tenth.bearing.x)).toBeCloseTo((2 * Math.PI * 0.5) / 12);
  });
});
