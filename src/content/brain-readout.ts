// What the AI makes of the content, for an author to compare with what they meant.

import { LONGEST_INTERVAL } from "../sim/ai/flat/thinking.ts";
import type { LodTier } from "../sim/core/definitions/brain.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { type AbilityTraits, traitsOf } from "./compile/abilities.ts";
import { compileBrains } from "./compile/brain.ts";
import type { Content } from "./schema/content.ts";

export interface AbilityReading extends Pick<AbilityTraits, "intents" | "side"> {
  delivery: AbilityTraits["style"];
  ability: string;
  /** Its intents are its author's, not the classifier's. */
  overridden: boolean;
}

export interface BrainRate {
  enemy: string;
  archetype: string | null;
  requestedHz: number;
  effectiveHz: number;
  ticksPerAiTick: number;
}

export function abilityIntents({ ai }: Content): AbilityReading[] {
  return sortedEntries(ai.abilities).map(([ability, { intentOverride }]) => {
    const { intents, side, style: delivery } = traitsOf(ability, ai);
    return { ability, intents, side, delivery, overridden: intentOverride !== undefined };
  });
}

export function brainRates({ enemies, ai }: Content): BrainRate[] {
  return sortedEntries(enemies).flatMap(([id, enemy]) =>
    compileBrains(enemy, ai)
      .slice(0, 1)
      .map(({ controller, ticksPerAiTick }) => ({
        enemy: id,
        archetype: enemy.archetype ?? null,
        requestedHz: controller.aiTickRate,
        effectiveHz: TICK_HZ / ticksPerAiTick,
        ticksPerAiTick,
      })),
  );
}

export function hunters({ enemies }: Content): string[] {
  return sortedEntries(enemies).flatMap(([id, enemy]) => (enemy.hunts ? id : []));
}

export interface FlatRate {
  tier: LodTier;
  /** How close a player is. `null` for the last tier, which has no bound. */
  within: number | null;
  /** From one thought to the next, before any crowd stretches that. */
  ticks: number;
}

/** Empty if flat brains think on every tick. */
export function flatRates({ "enemy-ai": { lod: id }, ai }: Content): FlatRate[] {
  const lod = id === undefined ? undefined : ai.lod[id];
  if (!lod) return [];
  return (["active", "nearby", "far", "dormant"] as const).map((tier) => ({
    tier,
    within: tier === "dormant" ? null : lod[`${tier}Distance`],
    ticks: Math.min(LONGEST_INTERVAL, lod[`${tier}Interval`]),
  }));
}
