// Asking for a way somewhere. A straight walk is free; a search of the navmesh is rationed.

import type { Door } from "../../core/area.ts";
import type { PathResult, Route } from "../../core/blackboard.ts";
import { brainOf, type TacticalNpc } from "../../core/entity.ts";
import { emit } from "../../core/events.ts";
import { add, itemAt } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { isStraightWalk } from "../../map/mover.ts";
import { groundOf } from "../../map/navmesh/ground.ts";
import { canReach, findPath } from "../../map/navmesh/path.ts";
import { distanceTo } from "../../map/reach.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { copyPoint, type Point, within } from "../../math/vector.ts";
import { resetProgress } from "../stuck.ts";

/** A goal that has moved less than this keeps its path. */
const SAME_GOAL = 0.5;
/** Beyond this a chase does not look for a straight walk on every update, since that costs by the length. */
const IN_PLAIN_SIGHT = 24;

export function stopWalking(npc: TacticalNpc): void {
  const { route } = npc.blackboard;
  route.result = "none";
  route.waitingSinceTick = 0;
  resetProgress(npc);
  route.recoveries = 0;
}

export function waypointOf(route: Route): Point {
  return route.next < route.corners.length ? (route.corners[route.next] as Point) : route.end;
}

/** A throttled request is not lost: the NPC keeps to its old path, and gets its search when its turn comes. */
export function goTo(
  world: World,
  npc: TacticalNpc,
  goal: Point,
  speed: number,
  closeEnough: number,
): PathResult {
  const { route } = npc.blackboard;
  const terrain = npc.area.terrain;
  route.speed = speed;
  route.closeEnough = closeEnough;
  copyPoint(route.wanted, goal);
  if (within(npc, goal, IN_PLAIN_SIGHT) && isStraightWalk(terrain, npc, goal)) {
    route.result = "complete";
    route.next = route.corners.length;
    route.waitingSinceTick = 0;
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

/** Searches for `route.wanted`, now or as soon as it may. */
export function requestSearch(world: World, npc: TacticalNpc): PathResult {
  const { route } = npc.blackboard;
  if (world.pathSearches.left > 0 && world.tick >= route.searchTick) return search(world, npc);
  if (route.waitingSinceTick === 0) {
    route.waitingSinceTick = world.tick;
    reportPath(world, npc, "throttled", 0);
  }
  return "throttled";
}

/**
 * Queues a search if the door's change may have shut the path in hand, or opened a better one. It is rationed as
 * any other, so a door that never rests costs no more searches than a goal that never does.
 */
export function rerouteForDoor(world: World, npc: TacticalNpc, door: Door): void {
  const { route } = npc.blackboard;
  if (route.result === "none" || route.waitingSinceTick > 0) return;
  if (door.open ? mayGainBy(route, door) : isBlocked(npc)) route.waitingSinceTick = world.tick;
}

/** Nothing beats a straight line to the goal, unless it stops short because the goal was in this door. */
function mayGainBy(route: Route, { object }: Door): boolean {
  return (
    route.result !== "complete" || route.next < route.corners.length || distanceTo(route.goal, object) < 1
  );
}

function isBlocked({ x, y, radius, area, blackboard: { route } }: TacticalNpc): boolean {
  const walker = { x, y, radius };
  for (let next = route.next; next <= route.corners.length; next++) {
    const corner = route.corners[next] ?? route.end;
    if (!isStraightWalk(area.terrain, walker, corner)) return true;
    copyPoint(walker, corner);
  }
  return false;
}

/** Whether no path leads to the route's goal. While a search is awaited, a door may have opened since the last. */
export function isCutOff(world: World, npc: TacticalNpc): boolean {
  const { route } = npc.blackboard;
  if (route.result !== "partial" && route.result !== "failed") return false;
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

export function openSearches(world: World): void {
  world.pathSearches.left = world.rules.ai.searchesPerTick;
  world.pathSearches.waiting.count = 0;
}

export function queueIfWaiting(world: World, npc: TacticalNpc): void {
  const { route } = npc.blackboard;
  if (route.waitingSinceTick > 0 && world.tick >= route.searchTick) add(world.pathSearches.waiting, npc);
}

/** Those who have waited longest go before any new request, so that a crowd starves nobody. */
export function serveSearches(world: World): void {
  const queue = world.pathSearches.waiting;
  while (world.pathSearches.left > 0 && queue.count > 0) {
    let first = 0;
    for (let i = 1; i < queue.count; i++)
      if (waitingSince(itemAt(queue, i)) < waitingSince(itemAt(queue, first))) first = i;
    search(world, itemAt(queue, first));
    queue.items[first] = itemAt(queue, --queue.count);
  }
}

function waitingSince(npc: TacticalNpc): number {
  return npc.blackboard.route.waitingSinceTick;
}

function search(world: World, npc: TacticalNpc): PathResult {
  const { route } = npc.blackboard;
  const { result, points, length } = findPath(groundOf(npc.area, world.rules.navmeshes), npc, route.wanted);
  world.pathSearches.left--;
  route.result = result;
  copyPoint(route.goal, route.wanted);
  copyPoint(route.end, points.pop() ?? npc);
  route.corners = points;
  route.next = 0;
  route.stale = false;
  route.waitingSinceTick = 0;
  route.searchTick = world.tick + ticksFromSecs(brainOf(npc).controller.repathInterval);
  reportPath(world, npc, result, length);
  return result;
}

export function reportPath(world: World, npc: TacticalNpc, result: PathResult, length: number): void {
  const event = emit(world.events, "pathResult");
  event.enemy = npc.id;
  event.result = result;
  event.length = length;
}
