// Asking for a way somewhere. A straight walk is free; a search of the navmesh is rationed, by search-queue.ts.

import type { PathResult, Route } from "../../core/blackboard.ts";
import type { TacticalNpc } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { isStraightWalk } from "../../map/mover.ts";
import { groundOf } from "../../map/navmesh/ground.ts";
import { canReach } from "../../map/navmesh/path.ts";
import { copyPoint, type Gap, type Point, within } from "../../math/vector.ts";
import { resetProgress } from "../stuck.ts";
import { cancelSearch, requestSearch, SAME_GOAL } from "./search-queue.ts";

/** Beyond this a chase does not look for a straight walk on every update, since that costs by the length. */
const IN_PLAIN_SIGHT = 24;
const ALL_THE_WAY: Gap = { length: 0, squared: 0 };

export function stopWalking(npc: TacticalNpc): void {
  const { route } = npc.blackboard;
  route.result = "none";
  cancelSearch(route);
  resetProgress(npc);
  route.recoveries = 0;
}

export function waypointOf(route: Route): Point {
  return route.next < route.corners.length ? (route.corners[route.next] as Point) : route.end;
}

/**
 * Sets off for a goal, to stop `short` of it. A throttled request is not lost: the NPC keeps to its old path, and
 * gets its search when its turn comes.
 */
export function goTo(
  world: World,
  npc: TacticalNpc,
  goal: Point,
  gait: "run" | "stroll",
  short: Readonly<Gap> = ALL_THE_WAY,
): PathResult {
  const { route } = npc.blackboard;
  const terrain = npc.area.terrain;
  route.speed = gait === "run" ? npc.type.moveSpeed : npc.type.patrolSpeed;
  route.closeEnough = short.length;
  copyPoint(route.wanted, goal);
  if (within(npc, goal, IN_PLAIN_SIGHT) && isStraightWalk(terrain, npc, goal)) {
    route.result = "complete";
    route.next = route.corners.length;
    cancelSearch(route);
    copyPoint(route.goal, goal);
    copyPoint(route.end, goal);
    return "complete";
  }
  if (route.result !== "none" && within(route.goal, goal, SAME_GOAL)) {
    if (route.stale) route.stale = !isStraightWalk(terrain, npc, waypointOf(route));
    if (!route.stale) return route.result;
  }
  return requestSearch(world, npc);
}

/** Whether no path leads to the route's goal. While a search is awaited, a door may have opened since the last. */
export function isCutOff(world: World, npc: TacticalNpc): boolean {
  const { route } = npc.blackboard;
  if (route.result !== "partial" && route.result !== "failed") return false;
  if (route.isLong) return !hasWayTo(world, npc, route.wanted);
  return route.waitingSinceTick === 0 || npc.area.doors.length === 0 || !hasWayTo(world, npc, route.goal);
}

/** A search that is awaited for a goal that is still cut off does not count, or a restless door would put off giving up. */
export function isAwaitingPath(world: World, npc: TacticalNpc): boolean {
  const { route } = npc.blackboard;
  if (route.waitingSinceTick === 0) return false;
  return npc.area.doors.length === 0 || !within(route.goal, route.wanted, SAME_GOAL) || !isCutOff(world, npc);
}

export function hasWayTo(world: World, npc: TacticalNpc, goal: Point): boolean {
  return canReach(groundOf(npc.area, world.rules.navmeshes), npc, goal);
}
