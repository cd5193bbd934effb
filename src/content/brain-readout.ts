// What the AI makes of the content, for an author to compare with what they meant.

import { sortedEntries } from "../sim/math/hash.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { type AbilityTraits, traitsOf } from "./compile/abilities.ts";
import { compileBrains } from "./compile/brain.ts";
import { USUAL_SLOTS } from "./schema/ai/archetype.ts";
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
    compileBrains(enemy, ai, USUAL_SLOTS)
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
