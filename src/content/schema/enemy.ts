import * as z from "zod";
import { NEUTRAL_TEAM, PLAYERS_TEAM } from "../../sim/core/teams.ts";
import { slotsSchema } from "./ai/archetype.ts";
import {
  amount,
  deliveryFields,
  enemyHp,
  id,
  MIN_TELEGRAPH_MS,
  meta,
  ms,
  name,
  secs,
  speed,
  units,
} from "./parts.ts";

const attackSchema = z.strictObject({
  attackId: id.optional().describe("The name that clients see. Its shape, unless given."),
  shape: z
    .enum(["arc", "thrownPoint", "slamCircle", "lunge", "projectile"])
    .default("arc")
    .describe("Where it hurts."),
  telegraphMs: ms.describe(
    "The warning before the attack. With its charge, 400 or more if it can harm a player.",
  ),
  activeMs: ms.min(1).describe("The attack itself. A lunge runs for this long."),
  recoveryMs: ms.describe("The opening after the attack."),
  cooldownMs: ms.default(0).describe("Time to move between the recovery and the next attack."),
  damage: amount.describe("Damage before armour."),
  range: units
    .default(1.2)
    .describe("The enemy starts the attack on a target this close. A projectile flies this far."),
  ...deliveryFields,
  chain: z
    .strictObject({
      lunges: z.int().min(1).max(8).default(1).describe("How many more lunges follow the first."),
      telegraphMs: ms.describe(
        "Each one's warning, shown while the one before still runs. It has the same floor.",
      ),
    })
    .optional()
    .describe("Further lunges, with no recovery between them."),
  knockback: z
    .strictObject({
      distance: units.max(8).describe("How far."),
      secs: secs.gt(0).max(2).describe("Over what time."),
    })
    .optional()
    .describe("A hit throws a player back."),
  uninterruptible: z
    .boolean()
    .optional()
    .describe(
      "No hit stops its telegraph, and the density cap counts it. Set for all but interruptible enemies.",
    ),
});

const FLOORED = {
  type: "object",
  properties: { telegraphMs: { type: "integer", minimum: MIN_TELEGRAPH_MS } },
};

/** For editors, as much of checks/telegraphs.ts as JSON Schema can say. It cannot add a charge to a telegraph. */
const TELEGRAPH_FLOOR = {
  if: { properties: { team: { enum: [PLAYERS_TEAM, NEUTRAL_TEAM] } }, required: ["team"] },
  else: {
    properties: {
      attacks: {
        type: "array",
        items: {
          type: "object",
          properties: { chain: FLOORED },
          if: { required: ["charge"] },
          else: FLOORED,
        },
      },
    },
  },
};

export const enemySchema = z
  .strictObject({
    name,
    brain: z.enum(["flat", "tactical"]).default("flat").describe("Which brain drives it."),
    tier: z.enum(["small", "large"]).default("small").describe("The family of its silhouette."),
    hp: enemyHp.describe("Its full health. Clients never learn the number."),
    radius: z.number().min(0.2).max(3).default(0.35).describe("The size of its body."),
    moveSpeed: speed.describe("Its speed in a fight, in units a second."),
    patrolSpeed: speed
      .optional()
      .describe("Its speed on patrol and on its way back. Half of moveSpeed, unless given."),
    preferredRange: units.default(0).describe("The distance that it holds. At 0 it closes in."),
    backpedalsWhenClosed: z.boolean().default(false).describe("It backs away to keep that distance."),
    team: id
      .optional()
      .describe(
        'Different teams fight. "enemies" unless given, "players" for an ally, or "neutral" for one that fights nobody.',
      ),
    hunts: z
      .boolean()
      .optional()
      .describe("It always goes for the nearest foe in its area, round walls, and never gives up."),
    showHealth: z.boolean().optional().describe("Clients are told what share of its health it has."),
    alwaysVisible: z
      .boolean()
      .optional()
      .describe("It is sent to everyone, whatever world.visibility is. As showHealth, unless given."),
    interruptible: z.boolean().default(false).describe("A hit on its telegraph staggers it at once."),
    attacks: z
      .array(attackSchema)
      .max(8)
      .default([])
      .describe("A flat brain uses the first whose range reaches its target."),
    archetype: id.optional().describe("A tactical brain: a file in ai/archetypes."),
    abilities: z
      .array(id)
      .max(16)
      .default([])
      .describe("What a tactical brain casts: files in abilities/ or ai/abilities."),
    ai: slotsSchema
      .optional()
      .describe("Parts of a tactical brain, for the slots that its archetype leaves empty."),
    pet: z.boolean().default(false).describe("Any player can summon it. It needs a tactical brain."),
    meta,
  })
  .meta(TELEGRAPH_FLOOR);

export type AttackContent = z.output<typeof attackSchema>;
export type EnemyContent = z.output<typeof enemySchema>;
