// A flat brain cannot find a way round a wall. It notices that it is getting no closer, and stops trying.

import type { Enemy } from "../../enemy.ts";
import type { Gap } from "../../math/vector.ts";
import type { World } from "../../world.ts";

/** Further than anything on a land can be, so that the next measure counts as progress. */
const FAR = 1000.5;

export function restartProgress(world: World, enemy: Enemy): void {
  enemy.closest = FAR;
  enemy.closestTick = world.tick;
}

export function measureProgress(world: World, enemy: Enemy, toGoal: Gap): void {
  if (toGoal.length > enemy.closest - world.rules.ai.noProgressEpsilonUnits) return;
  enemy.closest = toGoal.length;
  enemy.closestTick = world.tick;
}

export function isStalled(world: World, enemy: Enemy): boolean {
  return world.tick - enemy.closestTick >= world.rules.ticks.deAggro;
}
