// Out of a fight: standing, strolling, patrolling, walking back, and going where it is told.

import type { Brain } from "../../../content/tactical/brain.ts";
import { NOBODY } from "../../ids.ts";
import { directionAt } from "../../math/angle.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { copyPoint, distance, type Point, point, within } from "../../math/vector.ts";
import { clearRun } from "../../movement/mover.ts";
import { terrainAt, typeOf, type World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { leaveFight } from "./engagement.ts";
import { type Npc, roll } from "./mind.ts";
import { goTo, reportPath, stop } from "./route.ts";
import { isAtEnd, progressOf } from "./walking.ts";

const goal = point();

export function rest(world: World, npc: Npc, brain: Brain): void {
  const { mind } = npc;
  const { moveSpeed, patrolSpeed } = typeOf(world, npc);
  if (npc.mode === "return") goTo(world, npc, npc.post, moveSpeed, 0);
  if (npc.mode !== "idle") {
    if (isWalkOver(world, npc, brain)) pause(world, npc, brain);
    return;
  }
  // What it last walked for, such as an ally to heal, is no longer wanted.
  stop(npc);
  if (mind.modeEndsTick === 0) pause(world, npc, brain);
  if (world.tick < mind.modeEndsTick) return;
  const atRest = mind.posted || mind.tier === "dormant" ? "idle" : brain.movement.atRest;
  if (atRest === "patrol" && npc.patrol.length > 0) {
    npc.patrolIndex = (npc.patrolIndex + 1) % (npc.patrol.length + 1);
    setMode(world, npc, "patrol", NOBODY);
    goTo(world, npc, npc.patrol[npc.patrolIndex - 1] ?? npc.post, patrolSpeed, 0);
  } else if (atRest === "wander") {
    const reach = brain.movement.wanderRadius * Math.sqrt(roll(mind));
    directionAt(goal, roll(mind));
    goal.x = npc.post.x + goal.x * reach;
    goal.y = npc.post.y + goal.y * reach;
    // A stroll is not worth a search, so it ends at the first wall.
    clearRun(terrainAt(world, npc.dock), npc, goal);
    setMode(world, npc, "wander", NOBODY);
    goTo(world, npc, goal, patrolSpeed, 0);
  } else if (!within(npc, npc.post, world.rules.ai.separationRadius)) {
    // It has been jostled off its post.
    setMode(world, npc, "wander", NOBODY);
    goTo(world, npc, npc.post, patrolSpeed, 0);
  }
}

/** It has arrived, has no path, or is stranded at the end of a partial one. A mere stroll is not worth a warp. */
function isWalkOver(world: World, npc: Npc, brain: Brain): boolean {
  const progress = progressOf(world, npc, brain);
  if (progress === "stuck") return npc.mode === "wander" || isAtEnd(world, npc);
  return progress === "arrived" || progress === "idle";
}

function pause(world: World, npc: Npc, { movement }: Brain): void {
  stop(npc);
  setMode(world, npc, "idle", NOBODY);
  npc.mind.modeEndsTick = world.tick + ticksFromSecs(movement.pause * (1 + roll(npc.mind)));
}

/** Sends an NPC to a point, which becomes its post. It heeds no foe on the way. Call it between ticks. */
export function orderMove(npc: Npc, to: Point): void {
  npc.mind.order = point(to.x, to.y);
}

/** Runs on every tick of an ordered walk, so that the detail tier has no say in it. */
export function obey(world: World, npc: Npc, brain: Brain): void {
  const { mind } = npc;
  if (mind.order) {
    // Only one order upon another is throttled, not one that follows the brain's own search.
    if (npc.mode !== "moveTo") mind.route.searchTick = 0;
    leaveFight(world, npc);
    setMode(world, npc, "moveTo", NOBODY);
    const { searchTick } = mind.route;
    const result = goTo(world, npc, mind.order, typeOf(world, npc).moveSpeed, 0);
    const searched = mind.route.searchTick !== searchTick;
    if (result === "complete" && !searched) reportPath(world, npc, result, distance(npc, mind.order));
    mind.order = null;
  }
  if (!isWalkOver(world, npc, brain)) return;
  copyPoint(npc.post, mind.route.result === "failed" ? npc : mind.route.end);
  mind.posted = true;
  pause(world, npc, brain);
}
