// Asking for a way somewhere. A straight walk is free; a search of the navmesh is rationed.

import { emit, type PathResult } from "../../events.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { copyPoint, type Point, point, within } from "../../math/vector.ts";
import { groundAt } from "../../nav/ground.ts";
import { findPath, isStraightWalk } from "../../nav/path.ts";
import { add, itemAt, newPool } from "../../pool.ts";
import { terrainAt, type World } from "../../world.ts";
import { brainOf, type Npc } from "./mind.ts";

export interface Route {
  /** Of the path in hand. A partial one ends as near to its goal as a body can get. */
  result: "none" | Exclude<PathResult, "throttled">;
  /** What the path in hand was asked for. */
  goal: Point;
  /** The corners still to round are those from `next` on. After them comes `end`. */
  corners: Point[];
  next: number;
  end: Point;
  /** The body has been pushed, so the path must be checked before it is trusted again. */
  stale: boolean;
  speed: number;
  /** It stops this far short of the end. */
  closeEnough: number;

  /** The latest goal asked for. */
  wanted: Point;
  /** When it joined the queue for a search, or 0. */
  waitingSinceTick: number;
  searchTick: number;

  /** Where it last made progress, and for how long it has tried to walk since. */
  anchor: Point;
  stalledTicks: number;
  recoveries: number;
}

/** A goal that has moved less than this keeps its path. */
const SAME_GOAL = 0.5;
/** Beyond this a chase does not look for a straight walk on every update, since that costs by the length. */
const IN_PLAIN_SIGHT = 24;

// Both last for one AI step. Ticks never overlap, so all worlds can share them.
let searchesLeft = 0;
const queue = newPool<Npc>();

export function newRoute(): Route {
  return {
    result: "none",
    goal: point(),
    corners: [],
    next: 0,
    end: point(),
    stale: false,
    speed: 0,
    closeEnough: 0,
    wanted: point(),
    waitingSinceTick: 0,
    searchTick: 0,
    anchor: point(),
    stalledTicks: 0,
    recoveries: 0,
  };
}

export function stop({ mind: { route } }: Npc): void {
  route.result = "none";
  route.waitingSinceTick = 0;
  route.stalledTicks = 0;
  route.recoveries = 0;
}

export function waypointOf(route: Route): Point {
  return route.next < route.corners.length ? (route.corners[route.next] as Point) : route.end;
}

/** A throttled request is not lost: the NPC keeps to its old path, and gets its search when its turn comes. */
export function goTo(world: World, npc: Npc, goal: Point, speed: number, closeEnough: number): PathResult {
  const { route } = npc.mind;
  const terrain = terrainAt(world, npc.dock);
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
export function requestSearch(world: World, npc: Npc): PathResult {
  const { route } = npc.mind;
  if (searchesLeft > 0 && world.tick >= route.searchTick) return search(world, npc);
  if (route.waitingSinceTick === 0) {
    route.waitingSinceTick = world.tick;
    reportPath(world, npc, "throttled", 0);
  }
  return "throttled";
}

export function openSearches(world: World): void {
  searchesLeft = world.rules.searchesPerTick;
  queue.count = 0;
}

export function queueIfWaiting(world: World, npc: Npc): void {
  const { route } = npc.mind;
  if (route.waitingSinceTick > 0 && world.tick >= route.searchTick) add(queue, npc);
}

/** Those who have waited longest go before any new request, so that a crowd starves nobody. */
export function serveSearches(world: World): void {
  while (searchesLeft > 0 && queue.count > 0) {
    let first = 0;
    for (let i = 1; i < queue.count; i++) if (waitOf(i) < waitOf(first)) first = i;
    search(world, itemAt(queue, first));
    queue.items[first] = itemAt(queue, --queue.count);
  }
}

function waitOf(place: number): number {
  return itemAt(queue, place).mind.route.waitingSinceTick;
}

function search(world: World, npc: Npc): PathResult {
  const { route } = npc.mind;
  const { result, points, length } = findPath(groundAt(world, npc.dock), npc, route.wanted);
  searchesLeft--;
  route.result = result;
  copyPoint(route.goal, route.wanted);
  copyPoint(route.end, points.pop() ?? npc);
  route.corners = points;
  route.next = 0;
  route.stale = false;
  route.waitingSinceTick = 0;
  route.searchTick = world.tick + ticksFromSecs(brainOf(world, npc).controller.repathInterval);
  reportPath(world, npc, result, length);
  return result;
}

export function reportPath(world: World, npc: Npc, result: PathResult, length: number): void {
  const event = emit(world.events, "pathResult");
  event.enemy = npc.id;
  event.result = result;
  event.length = length;
}
