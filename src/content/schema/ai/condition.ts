import * as z from "zod";
import { id, share, units } from "../parts.ts";

/** Rotations, trees and actions all ask their questions in this one form. */
export const conditionSchema = z.strictObject({
  healthBelow: share.optional().describe("Its own share of health is below this."),
  healthAbove: share.optional().describe("Its own share of health is above this."),
  targetHealthBelow: share.optional().describe("Its target's share of health is below this."),
  targetHealthAbove: share.optional().describe("Its target's share of health is above this."),
  targetWithin: units.optional().describe("Its target is this close, or closer."),
  targetBeyond: units.optional().describe("Its target is further away than this."),
  hasEffect: id.optional().describe("It is under this effect."),
  lacksEffect: id.optional().describe("It is not under this effect."),
  targetHasEffect: id.optional().describe("Its target is under this effect."),
  targetLacksEffect: id.optional().describe("Its target is not under this effect."),
  foesNear: z
    .strictObject({
      count: z.int().min(1).max(1000).describe("The least number of foes."),
      within: units.describe("How close they must be."),
    })
    .optional()
    .describe("Foes stand around it."),
  allyHealthBelow: share.optional().describe("An ally in its detection radius has less than this share."),
  inCombat: z.boolean().optional().describe("It has a target, or with false, it has none."),
  phase: id.optional().describe("It is a boss in this phase."),
  chance: share.optional().describe("A roll succeeds. It is rolled each time that the rest holds."),
});
