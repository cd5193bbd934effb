import * as z from "zod";
import { id, secs, share, units } from "../parts.ts";
import { actionsSchema } from "./ability.ts";
import { slotsSchema } from "./archetype.ts";
import { conditionSchema } from "./condition.ts";
import { kindOf } from "./kind.ts";

export const rotationSchema = z.strictObject({
  kind: kindOf("rotation"),
  order: z
    .enum(["priority", "sequence"])
    .default("priority")
    .describe("Each look starts at the first entry, or after the one that was last cast."),
  entries: z
    .array(
      z.strictObject({
        ability: id.describe("It is picked if it is ready."),
        when: conditionSchema.optional().describe("All of this must hold too."),
      }),
    )
    .max(32)
    .describe("The abilities to try before the scorer."),
  fallBackToScorer: z.boolean().default(true).describe("The scorer picks when no entry does."),
});

const { personality, rotation, tree, attack } = slotsSchema.shape;

const phaseSchema = z.strictObject({
  id: id.describe("The name that clients and conditions see."),
  health: share.default(1).describe("It begins at or below this share of health. The first begins at 1."),
  onEnter: actionsSchema.describe("Done to the boss as the phase begins, unless a hit skips the phase."),
  personality: personality.describe("Replaces its personality from this phase on."),
  rotation: rotation.describe("Replaces its rotation from this phase on."),
  tree: tree.describe("Replaces its tree from this phase on."),
  attack: attack.describe("Replaces its spacing and pacing from this phase on."),
});

const mechanicSchema = z.strictObject({
  ability: id.describe("It is cast when due, ahead of all else and whatever its cooldown."),
  everySecs: secs.gt(0).describe("The time between casts."),
  firstSecs: secs.optional().describe("The time to the first cast. everySecs, unless given."),
  phases: z.array(id).optional().describe("The phases in which its clock runs. All, unless given."),
});

export const bossSchema = z.strictObject({
  kind: kindOf("boss"),
  phases: z.array(phaseSchema).min(1).max(16).describe("From full health downward. They only advance."),
  mechanics: z.array(mechanicSchema).max(16).default([]).describe("Abilities on a timer."),
});

export const MAX_PACK_SIZE = 12;

export const packRoleSchema = z.enum(["tank", "healer", "damage", "support"]);

export const packSchema = z.strictObject({
  kind: kindOf("pack"),
  tactic: z.enum(["surround", "flank", "focusFire", "kite"]).describe("How its members fight together."),
  members: z
    .array(
      z.strictObject({
        type: id.describe("A tactical enemy."),
        role: packRoleSchema.default("damage").describe("A tank leads, and a healer or support is shielded."),
      }),
    )
    .max(MAX_PACK_SIZE)
    .default([])
    .describe("Who stands at a post that this pack guards."),
  kiteRadius: units.default(5).describe("The least distance at which a kiting pack circles."),
  kiteDegreesPerSec: z.number().min(-180).max(180).default(20).describe("How fast it circles."),
});

export type BossContent = z.output<typeof bossSchema>;
export type PackContent = z.output<typeof packSchema>;
