// Rationing path searches. A tick begins only so many, and does only so much work on them.
//
// One search at a time may go on over ticks. It leaves a share of each tick's work to the others, so that a short
// search does not wait for it. Another that proves long is dropped, and begins again when its turn comes.

import type { Door } from "../../core/area.ts";
import type { LongSearch, PathResult, Route } from "../../core/blackboard.ts";
import { brainOf, type TacticalNpc } from "../../core/entity.ts";
import { emit } from "../../core/events.ts";
import { add, itemAt } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { isStraightWalk } from "../../map/mover.ts";
import { groundOf } from "../../map/navmesh/ground.ts";
import { furthestInSight, type Path } from "../../map/navmesh/path.ts";
import { distanceTo } from "../../map/reach.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { copyPoint, FRACTION, type Point, point, within } from "../../math/vector.ts";
import { borrowSearch, doorsChangedSince, pauseSearch, resumeSearch, returnSearch } from "./long-search.ts";

/** A goal that has moved less than this keeps its path. */
export const SAME_GOAL = 0.5;
/** Of a tick's work, what a long search leaves to the others. */
const SHORT_SHARE = 1 / 4;

export function openSearches({ pathSearches, rules }: World): void {
  pathSearches.left = rules.ai.searchesPerTick;
  pathSearches.workLeft = rules.ai.searchWorkPerTick;
  pathSearches.long = null;
  pathSearches.waiting.count = 0;
}

export function queueIfWaiting(world: World, npc: TacticalNpc): void {
  const { route } = npc.blackboard;
  // Two have a search under way only if one was asleep when the other's began. They go one after the other.
  if (route.search) world.pathSearches.long ??= npc;
  else if (route.waitingSinceTick > 0 && world.tick >= route.searchTick) add(world.pathSearches.waiting, npc);
}

/** Those who have waited longest go before any new request, so that a crowd starves nobody. */
export function serveSearches(world: World): void {
  const { long, waiting: queue } = world.pathSearches;
  if (long?.blackboard.route.search) goOn(world, long, long.blackboard.route.search);
  while (hasRation(world) && queue.count > 0) {
    let first = 0;
    for (let i = 1; i < queue.count; i++)
      if (waitingSince(itemAt(queue, i)) < waitingSince(itemAt(queue, first))) first = i;
    const npc = itemAt(queue, first);
    if (!npc.blackboard.route.isLong || !world.pathSearches.long) search(world, npc);
    queue.items[first] = itemAt(queue, --queue.count);
  }
}

function waitingSince(npc: TacticalNpc): number {
  return npc.blackboard.route.waitingSinceTick;
}

function hasRation({ pathSearches }: World): boolean {
  return pathSearches.left > 0 && pathSearches.workLeft > 0;
}

/** The most work that one search may have on this tick. */
function allowance({ pathSearches, rules }: World): number {
  return Math.min(pathSearches.workLeft, Math.ceil(rules.ai.searchWorkPerTick * (1 - SHORT_SHARE)));
}

/** Searches for `route.wanted`, now or as soon as it may. */
export function requestSearch(world: World, npc: TacticalNpc): PathResult {
  const { route } = npc.blackboard;
  const mayBegin = hasRation(world) && world.tick >= route.searchTick && !route.isLong;
  const result = mayBegin ? search(world, npc) : "throttled";
  if (result === "throttled" && route.waitingSinceTick === 0) {
    route.waitingSinceTick = world.tick;
    reportPath(world, npc, "throttled", 0);
  }
  return result;
}

export function cancelSearch(route: Route): void {
  route.waitingSinceTick = 0;
  route.isLong = false;
  route.search = null;
}

function search(world: World, npc: TacticalNpc): PathResult {
  const { pathSearches, rules } = world;
  const { route } = npc.blackboard;
  const ground = groundOf(npc.area, rules.navmeshes);
  const begun = borrowSearch();
  begun.begin(ground, npc, route.wanted);
  const hasEnded = begun.advance(ground, allowance(world));
  pathSearches.left--;
  pathSearches.workLeft -= begun.work.done;
  if (!hasEnded && !pathSearches.long) {
    pathSearches.long = npc;
    route.isLong = true;
    pauseSearch(world, npc, begun);
    return "throttled";
  }
  if (hasEnded) takePath(world, npc, begun.path, route.wanted);
  // One that had only the last crumbs of this tick's work may yet be short.
  else route.isLong = 2 * begun.work.done >= rules.ai.searchWorkPerTick * SHORT_SHARE;
  returnSearch(begun);
  return hasEnded ? begun.path.result : "throttled";
}

function goOn(world: World, npc: TacticalNpc, saved: LongSearch): void {
  const { pathSearches } = world;
  const { route } = npc.blackboard;
  const before = saved.work;
  const ended = resumeSearch(world, npc, saved, allowance(world));
  pathSearches.workLeft -= saved.work - before;
  if (!ended) return;
  pathSearches.long = null;
  takePath(world, npc, ended.path, saved.goal);
  // The body, its goal and the doors may all have moved since the search began.
  if (npc.x !== saved.from.x || npc.y !== saved.from.y) joinPath(npc, saved.from);
  if (!within(route.wanted, saved.goal, SAME_GOAL)) route.waitingSinceTick = world.tick;
  for (const door of doorsChangedSince(npc.area, saved)) rerouteForDoor(world, npc, door);
  returnSearch(ended);
}

function takePath(
  world: World,
  npc: TacticalNpc,
  { result, points, count, length }: Path,
  goal: Point,
): void {
  const { route } = npc.blackboard;
  cancelSearch(route);
  route.result = result;
  copyPoint(route.goal, goal);
  copyPoint(route.end, count > 0 ? (points[count - 1] as Point) : npc);
  // The corners fill the end of a list that only grows, so that most paths allocate nothing.
  const corners = Math.max(0, count - 1);
  while (route.corners.length < corners) route.corners.push(point(FRACTION, FRACTION));
  route.next = route.corners.length - corners;
  for (let i = 0; i < corners; i++) copyPoint(route.corners[route.next + i] as Point, points[i] as Point);
  route.stale = false;
  route.searchTick = world.tick + ticksFromSecs(brainOf(npc).controller.repathInterval);
  reportPath(world, npc, result, length);
}

/** Makes for a corner that it can walk straight to, or else goes back to where the path starts. */
function joinPath(npc: TacticalNpc, start: Point): void {
  const { route } = npc.blackboard;
  const points = [start, ...route.corners.slice(route.next), route.end];
  route.next = furthestInSight(npc.area.terrain, npc, { points, count: points.length }, 0, {
    done: 0,
    limit: 0,
  });
  route.corners = points.slice(0, -1);
  route.stale = true;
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

export function reportPath(world: World, npc: TacticalNpc, result: PathResult, length: number): void {
  const event = emit(world.events, "pathResult");
  event.enemy = npc.id;
  event.result = result;
  event.length = length;
}
