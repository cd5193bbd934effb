// Out of a fight: standing, strolling, patrolling, walking back, and going where it is told.

import { roll } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import type { TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { circleCast } from "../../map/mover.ts";
import { directionAt } from "../../math/angle.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { copyPoint, distance, type Point, point, within } from "../../math/vector.ts";
import { setMode } from "../mode.ts";
import { isResting, nextPatrolPoint, patrolGoal } from "../patrol.ts";
import { leaveFight } from "./disengage.ts";
import { isAtEnd, progressOf } from "./path-following.ts";
import { goTo, stopWalking } from "./route.ts";
import { reportPath } from "./search-queue.ts";

const goal = point();

export function stepAtRest(world: World, npc: TacticalNpc, brain: Brain): void {
  const { blackboard } = npc;
  if (npc.ai.mode === "return") goTo(world, npc, npc.ai.post, "run");
  if (npc.ai.mode !== "idle") {
    if (isWalkOver(world, npc, brain)) pause(world, npc, brain);
    return;
  }
  // What it last walked for, such as an ally to heal, is no longer wanted.
  stopWalking(npc);
  if (npc.ai.restUntilTick === 0) pause(world, npc, brain);
  if (isResting(world, npc)) return;
  const atRest = blackboard.posted || blackboard.tier === "dormant" ? "idle" : brain.movement.atRest;
  if (atRest === "patrol" && npc.ai.patrol.length > 0) {
    nextPatrolPoint(npc);
    setMode(world, npc, "patrol", NOBODY);
    goTo(world, npc, patrolGoal(npc), "stroll");
  } else if (atRest === "wander") {
    const reach = brain.movement.wanderRadius * Math.sqrt(roll(blackboard));
    directionAt(goal, roll(blackboard));
    goal.x = npc.ai.post.x + goal.x * reach;
    goal.y = npc.ai.post.y + goal.y * reach;
    // A stroll is not worth a search, so it ends at the first wall.
    circleCast(npc.area.terrain, npc, goal);
    setMode(world, npc, "wander", NOBODY);
    goTo(world, npc, goal, "stroll");
  } else if (!within(npc, npc.ai.post, world.rules.ai.separationRadius)) {
    // It has been jostled off its post.
    setMode(world, npc, "wander", NOBODY);
    goTo(world, npc, npc.ai.post, "stroll");
  }
}

/** It has arrived, has no path, or is stranded at the end of a partial one. A mere stroll is not worth a warp. */
function isWalkOver(world: World, npc: TacticalNpc, brain: Brain): boolean {
  const progress = progressOf(world, npc, brain);
  if (progress === "stuck") return npc.ai.mode === "wander" || isAtEnd(world, npc);
  return progress === "arrived" || progress === "idle";
}

function pause(world: World, npc: TacticalNpc, { movement }: Brain): void {
  stopWalking(npc);
  setMode(world, npc, "idle", NOBODY);
  npc.ai.restUntilTick = world.tick + ticksFromSecs(movement.pause * (1 + roll(npc.blackboard)));
}

/** Sends an NPC to a point, which becomes its post. It heeds no foe on the way. Call it between ticks. */
export function orderMove(npc: TacticalNpc, to: Point): void {
  npc.blackboard.order = point(to.x, to.y);
}

/** Runs on every tick of an ordered walk, so that the detail tier has no say in it. */
export function obey(world: World, npc: TacticalNpc, brain: Brain): void {
  const { blackboard } = npc;
  if (blackboard.order) {
    // Only one order upon another is throttled, not one that follows the brain's own search.
    if (npc.ai.mode !== "moveTo") blackboard.route.searchTick = 0;
    leaveFight(world, npc);
    setMode(world, npc, "moveTo", NOBODY);
    const { searchTick } = blackboard.route;
    const result = goTo(world, npc, blackboard.order, "run");
    const searched = blackboard.route.searchTick !== searchTick;
    if (result === "complete" && !searched) reportPath(world, npc, result, distance(npc, blackboard.order));
    blackboard.order = null;
  }
  if (!isWalkOver(world, npc, brain)) return;
  copyPoint(npc.ai.post, blackboard.route.result === "failed" ? npc : blackboard.route.end);
  blackboard.posted = true;
  pause(world, npc, brain);
}
