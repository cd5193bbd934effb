// Following a route, on every tick, and getting free when that goes nowhere.

import type { Route } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { isFollower, type TacticalNpc } from "../../core/entity.ts";
import { emit } from "../../core/events.ts";
import { rehash } from "../../core/spatial-hash.ts";
import { speedShare } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { circleCast, isInWall, isStraightWalk, sweep } from "../../map/mover.ts";
import { groundOf } from "../../map/navmesh/ground.ts";
import { nearestGround } from "../../map/navmesh/sample.ts";
import { TICK_HZ, TICK_SECS, ticksFromSecs } from "../../math/time.ts";
import {
  copyPoint,
  directionTo,
  distance,
  type Gap,
  measure,
  newGap,
  type Point,
  point,
  within,
} from "../../math/vector.ts";
import { settle } from "../../movement/teleport.ts";
import { isJostled, isStuck, JOSTLE_TICKS, noteNoProgress, resetProgress } from "../stuck.ts";
import { isAwaitingPath, waypointOf } from "./route.ts";
import { requestSearch } from "./search-queue.ts";

export type Progress = "idle" | "computing" | "arrived" | "stuck" | "moving";

const ON_THE_SPOT = 0.01;
/** A body that is jostled within this of a corner turns it, if it can see the next. */
const NEAR_CORNER = 0.6;
/** Getting this far from its anchor is progress. A nudge is well short of it, so it resets no timer. */
const HEADWAY = 0.75;
const NUDGE_SHARE = 0.4;
const LONGEST_WARP = 2;

const step = point();
const gap = newGap();
const sidestep = newGap();

export function progressOf(world: World, npc: TacticalNpc, brain: Brain): Progress {
  const { route } = npc.blackboard;
  if (isAwaitingPath(world, npc)) return "computing";
  if (route.result === "none" || route.result === "failed") return "idle";
  // The end of a partial path is not the goal, so stopping there is being stranded.
  if (route.result === "complete" && isAtEnd(world, npc)) return "arrived";
  return isStuck(npc, ticksFromSecs(brain.controller.stuckTimeout)) ? "stuck" : "moving";
}

export function isAtEnd(world: World, npc: TacticalNpc): boolean {
  const { route } = npc.blackboard;
  if (route.next < route.corners.length) return false;
  const slack = isJostled(npc) ? world.rules.ai.separationRadius : ON_THE_SPOT;
  return within(npc, route.end, (route.result === "complete" ? route.closeEnough : 0) + slack);
}

/** Only the last leg of a complete path stops short. */
function isShortened(route: Route): boolean {
  return route.result === "complete" && route.next >= route.corners.length;
}

/** Sets the velocity that carries the body along its route. */
export function followRoute(world: World, npc: TacticalNpc, brain: Brain): void {
  const { route } = npc.blackboard;
  if (route.result === "none" || route.result === "failed") return;
  const pace = speedShare(world, npc);
  if (pace === 0 || route.speed === 0) return;
  if (route.next < route.corners.length) turnCorner(npc);
  const waypoint = waypointOf(route);
  measure(gap, npc, waypoint);
  const left = isShortened(route) ? gap.length - route.closeEnough : gap.length;
  if (left > ON_THE_SPOT / 2) {
    const scale = Math.min(route.speed, left / (TICK_SECS * pace)) / gap.length;
    npc.velocity.x = (waypoint.x - npc.x) * scale;
    npc.velocity.y = (waypoint.y - npc.y) * scale;
  }
  // A slow body is asked for no more than half of what it could have walked.
  const headway = Math.min(HEADWAY, (route.speed * pace * brain.controller.stuckTimeout) / 2);
  measure(gap, npc, route.anchor);
  if ((left <= ON_THE_SPOT && isShortened(route)) || gap.length > headway) {
    copyPoint(route.anchor, npc);
    resetProgress(npc);
    route.recoveries = 0;
  } else if (!route.isLong || !isAwaitingPath(world, npc)) {
    // The wait for a long search is no fault of the body's, and does not count.
    noteNoProgress(npc);
    sidestep.length = headway * NUDGE_SHARE;
    if (isStuck(npc, JOSTLE_TICKS / 2) && !isAtEnd(world, npc)) recover(world, npc, brain, sidestep);
  }
}

function turnCorner(npc: TacticalNpc): void {
  const { route } = npc.blackboard;
  const corner = waypointOf(route);
  if (!within(npc, corner, NEAR_CORNER)) return;
  const after = route.corners[route.next + 1] ?? route.end;
  if (within(npc, corner, ON_THE_SPOT) || isStraightWalk(npc.area.terrain, npc, after)) route.next++;
}

/** First a sidestep and a fresh path, as often as the timeout passes. A warp comes only when those have failed. */
function recover(world: World, npc: TacticalNpc, { controller }: Brain, nudge: Gap): void {
  const { route } = npc.blackboard;
  const stalledSecs = npc.ai.stalledTicks / TICK_HZ;
  // A follower that is keeping up has its own way out: it teleports to its master.
  const mayWarp = controller.stuckWarpTimeout > 0 && !(isFollower(npc) && npc.ai.mode === "follow");
  if (mayWarp && stalledSecs >= controller.stuckWarpTimeout) {
    warp(world, npc);
    announce(world, npc, "warp");
  } else if (stalledSecs >= controller.stuckTimeout * (route.recoveries + 1)) {
    const side = (++route.recoveries % 2 === 0 ? -1 : 1) * nudge.length;
    copyPoint(step, npc.facing);
    directionTo(step, npc, waypointOf(route));
    sweep(npc.area.terrain, npc, point(-step.y * side, step.x * side));
    rehash(world.spatialHash, npc);
    announce(world, npc, "repath");
  } else {
    return;
  }
  requestSearch(world, npc);
}

/** Out of a wall to the nearest ground, or else a short way along its path. It never passes through a wall. */
function warp(world: World, npc: TacticalNpc): void {
  const { route } = npc.blackboard;
  const terrain = npc.area.terrain;
  if (isInWall(terrain, npc)) {
    copyPoint(npc, nearestGround(groundOf(npc.area, world.rules.navmeshes), npc) ?? npc);
  } else {
    const waypoint = waypointOf(route);
    const share = Math.min(1, LONGEST_WARP / Math.max(ON_THE_SPOT, distance(npc, waypoint)));
    const to: Point = point(npc.x + (waypoint.x - npc.x) * share, npc.y + (waypoint.y - npc.y) * share);
    circleCast(terrain, npc, to);
    copyPoint(npc, to);
  }
  settle(world, npc);
  npc.velocity.x = 0;
  npc.velocity.y = 0;
  resetProgress(npc);
  route.recoveries = 0;
}

function announce(world: World, npc: TacticalNpc, recovery: "repath" | "warp"): void {
  const event = emit(world.events, "enemyStuck");
  event.enemy = npc.id;
  event.recovery = recovery;
}
