// Stuck detection, for both brains: an NPC counts the ticks for which it has made no progress. On a straight walk,
// progress is getting closer to the goal. On a path, which may lead away from the goal, it is covering ground.

import { FAR } from "../core/ai-control.ts";
import type { Npc } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { TICK_HZ } from "../math/time.ts";
import type { Gap } from "../math/vector.ts";

/** A crowd may stand on the very spot. Near it and without progress for this long, an NPC has arrived. */
export const JOSTLE_TICKS = TICK_HZ / 2;

export function resetProgress({ ai }: Npc): void {
  ai.closest = FAR;
  ai.stalledTicks = 0;
}

export function noteNoProgress({ ai }: Npc): void {
  ai.stalledTicks++;
}

/** Counts it as progress if the NPC is closer to its goal than it has been. */
export function noteApproach(world: World, { ai }: Npc, toGoal: Gap): void {
  if (toGoal.length > ai.closest - world.rules.ai.noProgressEpsilonUnits) return;
  ai.closest = toGoal.length;
  ai.stalledTicks = 0;
}

export function isStuck({ ai }: Npc, ticks: number): boolean {
  return ai.stalledTicks >= ticks;
}

export function isJostled(npc: Npc): boolean {
  return isStuck(npc, JOSTLE_TICKS);
}
