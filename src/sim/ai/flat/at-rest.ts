// What a flat brain does with no one to fight. It walks only in straight lines.

import type { Npc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { TICK_SECS } from "../../math/time.ts";
import { directionTo, measure, newGap, type Point } from "../../math/vector.ts";
import { setMode } from "../mode.ts";
import { isResting, nextPatrolPoint, patrolGoal } from "../patrol.ts";
import { isJostled, isStuck, noteApproach, resetProgress } from "../stuck.ts";

const ARRIVED = 0.05;

const gap = newGap();

/** An enemy that a wall keeps from its post takes up its watch where it stands. */
export function walkBack(world: World, npc: Npc): void {
  if (walkTo(world, npc, npc.ai.post)) return;
  setMode(world, npc, "dormant", NOBODY);
  npc.ai.patrolIndex = 0;
  pause(world, npc);
}

export function walkPatrol(world: World, npc: Npc): void {
  if (npc.ai.patrol.length === 0) return;
  if (isResting(world, npc)) {
    resetProgress(npc);
    return;
  }
  if (walkTo(world, npc, patrolGoal(npc))) return;
  nextPatrolPoint(npc);
  pause(world, npc);
}

function pause(world: World, npc: Npc): void {
  npc.ai.restUntilTick = world.tick + world.rules.ticks.patrolPause;
  resetProgress(npc);
}

/** False once it has arrived, or has got as close as it can. */
function walkTo(world: World, npc: Npc, goal: Point): boolean {
  measure(gap, npc, goal);
  noteApproach(world, npc, gap);
  if (gap.length <= ARRIVED || isStuck(npc, world.rules.ticks.deAggro)) return false;
  if (gap.length <= world.rules.ai.separationRadius && isJostled(npc)) return false;
  const speed = Math.min(npc.type.patrolSpeed, gap.length / (TICK_SECS * npc.ai.thinksEvery));
  directionTo(npc.facing, npc, goal);
  npc.velocity.x = npc.facing.x * speed;
  npc.velocity.y = npc.facing.y * speed;
  return true;
}
