// A flat brain cannot find a way round a wall. It notices that it is getting no closer, and stops trying.

import type { Enemy } from "../../enemy.ts";
import { distance, type Point } from "../../math/vector.ts";
import type { World } from "../../world.ts";

/** Further than anything on a land can be, so that the next measure counts as progress. */
const FAR = 1000.5;

export function restartProgress(world: World, enemy: Enemy): void {
  enemy.closest = FAR;
  enemy.closestTick = world.tick;
}

export function measureProgress(world: World, enemy: Enemy, goal: Point): void {
  const gap = distance(enemy, goal);
  if (gap > enemy.closest - world.rules.ai.noProgressEpsilonUnits) return;
  enemy.closest = gap;
  enemy.closestTick = world.tick;
}

export function isStalled(world: World, enemy: Enemy): boolean {
  return world.tick - enemy.closestTick >= world.rules.ticks.deAggro;
}
