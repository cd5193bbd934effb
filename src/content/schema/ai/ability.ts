import * as z from "zod";
import { INTENTS } from "../../../sim/core/definitions/ability.ts";
import { amount, deliveryFields, id, meta, ms, secs, units } from "../parts.ts";
import { conditionSchema } from "./condition.ts";
import { kindOf } from "./kind.ts";

function action<Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) {
  return z.strictObject({
    do: z.literal(name).describe("What the action does."),
    ...shape,
    to: z.enum(["target", "self"]).default("target").describe("Whom it acts on."),
    when: conditionSchema.optional().describe("It acts only if all of this holds."),
    unless: conditionSchema.optional().describe("It does not act if all of this holds."),
  });
}

const points = z.number().min(-1_000_000).max(1_000_000);

const actionSchema = z
  .discriminatedUnion("do", [
    action("damage", { amount: amount.describe("Damage before armour.") }),
    action("heal", { amount: amount.describe("The health restored.") }),
    action("revive", {
      health: z.number().gt(0).max(1).default(0.4).describe("The share of health that the ally rises with."),
    }),
    action("taunt", {
      points: points.min(0).default(500).describe("The least threat that it adds."),
      lead: points.min(0).default(100).describe("The least lead that it leaves over the top threat."),
      durationMs: ms.default(3000).describe("How long the target is forced."),
    }),
    action("threat", { points: points.describe("The threat added, or with a minus, shed.") }),
    action("interrupt", {}),
    action("knockback", {
      distance: units.max(8).describe("How far it throws."),
      secs: secs.gt(0).max(2).default(0.2).describe("How long the throw takes."),
    }),
    action("dispel", {
      removes: z.enum(["harmful", "helpful"]).describe("Which effects it ends."),
      count: z.int().min(1).max(16).default(16).describe("The most that it ends, newest first."),
    }),
    action("buff", { effect: id.describe("The effect that it applies, good or bad.") }),
    action("summon", {
      type: id.describe("The enemy that it calls."),
      count: z.int().min(1).max(8).default(1).describe("How many come at once."),
      max: z.int().min(1).max(16).default(4).describe("The most that one summoner has alive."),
    }),
  ])
  .meta({ id: "action" });

export const actionsSchema = z.array(actionSchema).max(16).default([]);

export const abilitySchema = z.strictObject({
  kind: kindOf("ability"),
  name: z.string().max(64).optional().describe("What players call it."),
  shape: z
    .enum(["arc", "thrownPoint", "slamCircle", "lunge", "projectile", "direct", "self"])
    .default("arc")
    .describe("Whom it reaches. A direct ability follows one target, and only a dash avoids it."),
  castMs: ms
    .max(60_000)
    .describe("The windup before it fires. With its charge, 400 or more if it can harm a player."),
  activeMs: ms.min(1).default(100).describe("The attack itself. A lunge runs for this long."),
  recoveryMs: ms.default(300).describe("The opening after the attack."),
  cooldownMs: ms.default(0).describe("From the start of one cast to the start of the next."),
  range: units.default(1.3).describe("It is cast at a target this close. A projectile flies this far."),
  ...deliveryFields,
  cost: amount.optional().describe("The energy that it costs a player. An NPC pays none."),
  auto: z
    .boolean()
    .optional()
    .describe("The host casts it for its player whenever it is ready and a foe is in range."),
  uninterruptible: z.boolean().default(false).describe("No hit stops its cast. The density cap counts it."),
  scripted: z.boolean().default(false).describe("Only a rotation, a tree or a boss casts it."),
  onHit: actionsSchema.describe("Done to each body that it reaches."),
  onFire: actionsSchema.describe("Done once to the caster as it fires, whatever it reaches."),
  intentOverride: z.array(z.enum(INTENTS)).optional().describe("Replaces the derived intent outright."),
  meta,
});

const modifier = z.number().min(-1).max(3).default(0);

export const effectSchema = z.strictObject({
  kind: kindOf("effect"),
  name: z.string().max(64).optional().describe("What players call it."),
  durationMs: ms.min(1).describe("How long it lasts. Applying it again restarts that."),
  state: z
    .enum(["rooted", "stunned"])
    .optional()
    .describe("A rooted body cannot move, nor a stunned one act."),
  power: modifier.describe("The share added to the damage that its bearer deals."),
  armor: z.number().min(-10).max(1).default(0).describe("The share taken off the damage that it takes."),
  speed: modifier.describe(
    "The share added to its bearer's speed. For a player, only with movement.effectsScaleSpeed.",
  ),
  healthPerPulse: z
    .int()
    .min(-1_000_000)
    .max(1_000_000)
    .default(0)
    .describe("Healing, or with a minus, damage."),
  pulseMs: ms.min(1).default(1000).describe("The time to each pulse."),
  meta,
});

export type ActionContent = z.output<typeof actionSchema>;
export type AbilityContent = z.output<typeof abilitySchema>;
export type EffectContent = z.output<typeof effectSchema>;
