// Whom a hunter goes for and by which way, whichever brain it has. It plans five times a second, on ticks of its own.
// In between it only steers: at its target if the lane to that is clear, and otherwise at a waypoint.

import { NO_WAY, STRAIGHT_ON } from "../../core/ai-control.ts";
import type { Entity, Npc } from "../../core/entity.ts";
import { type EntityId, NOBODY } from "../../core/ids.ts";
import { foesOf } from "../../core/neighbours.ts";
import type { World } from "../../core/world.ts";
import { cellOf, centreOfCell, type FlowField, type Survey, sweepAt } from "../../map/flow-field/field.ts";
import { isClearLane, waypointFrom } from "../../map/flow-field/waypoint.ts";
import { TICK_HZ } from "../../math/time.ts";
import { copyPoint, faceToward, measure, newGap, type Point, point, within } from "../../math/vector.ts";
import { findFoe } from "../perception.ts";
import { hasRoomForTaunter, PLAN_TICKS, quarryOf } from "./quarries.ts";

/** Another foe must be this much nearer than its target, so that two who are about as near do not have it dither. */
const LEAD = 1;
/** Two foes this close together are reached by the same way. */
const TOGETHER = 3;
/** Up to this many foes, it measures the distance to each, since a field's steps make some bearings 8 % too long. */
const FEW = 32;
/** It plans again once it is this close to its waypoint. */
const AT_WAYPOINT = 0.5;
/** With nowhere further to go, it slows over this last stretch, so that a neighbour's push finds a balance. */
const EASING = 0.25;

const waypoint = point();
const gap = newGap();
const otherGap = newGap();

/** The foe that it should now have as its target, if its area has any. The caller sets the mode. */
export function hunt(world: World, npc: Npc): Entity | undefined {
  const { ai } = npc;
  const current = findFoe(world, npc, ai.target);
  const isLost = current ? isAtWaypoint(npc) : ai.target !== NOBODY;
  if (world.tick < ai.planTick && !isLost) return current;
  // Its index staggers it, so that a horde's planning is spread evenly over the ticks.
  ai.planTick = world.tick + PLAN_TICKS - ((world.tick + npc.index) % PLAN_TICKS);
  const taunter = world.tick < ai.tauntEndsTick ? findFoe(world, npc, ai.taunter) : undefined;
  if (taunter) return answerTaunt(world, npc, taunter);
  ai.taunter = NOBODY;
  return plan(world, npc, current);
}

export function tauntHunter(world: World, { ai }: Npc, taunter: Entity, ticks: number): void {
  ai.taunter = taunter.id;
  ai.tauntEndsTick = world.tick + ticks;
  ai.planTick = 0;
}

export function isAtWaypoint(npc: Npc): boolean {
  if (npc.ai.waypoint < 0) return false;
  centreOfCell(waypoint, npc.area.terrain, npc.ai.waypoint);
  const dx = waypoint.x - npc.x;
  const dy = waypoint.y - npc.y;
  return dx * dx + dy * dy <= AT_WAYPOINT * AT_WAYPOINT;
}

/** Sets its facing and its velocity, to go at full speed by the way that it has planned. */
export function steer(npc: Npc, target: Entity): void {
  const { ai, facing, velocity, type } = npc;
  if (ai.waypoint >= 0) centreOfCell(waypoint, npc.area.terrain, ai.waypoint);
  else copyPoint(waypoint, target);
  faceToward(facing, gap, npc, waypoint);
  if (ai.waypoint === NO_WAY) return;
  // Only at the end of its way does it get this close to a waypoint. It waits there, and watches its foe.
  const isEnding = gap.length < EASING;
  const share = isEnding ? gap.length / EASING : 1;
  const speed = Math.min(type.moveSpeed * share, gap.length * TICK_HZ);
  velocity.x = facing.x * speed;
  velocity.y = facing.y * speed;
  if (isEnding) faceToward(facing, gap, npc, target);
}

/** Call it when a hunter has no foe left. It has no post to go back to, unless that is a part of its patrol. */
export function endHunt(npc: Npc): void {
  npc.ai.waypoint = STRAIGHT_ON;
  if (npc.ai.patrol.length === 0) copyPoint(npc.ai.post, npc);
}

function answerTaunt(world: World, npc: Npc, taunter: Entity): Entity {
  if (isClearLane(npc.area.terrain, npc, taunter) || !hasRoomForTaunter(world, npc, taunter.id))
    npc.ai.waypoint = STRAIGHT_ON;
  else planWay(npc, quarryOf(world, npc, taunter.id).field);
  return taunter;
}

function plan(world: World, npc: Npc, current: Entity | undefined): Entity | undefined {
  if (foesOf(npc) === 0) return undefined;
  const { field } = quarryOf(world, npc, NOBODY);
  const { survey } = field.latest;
  const onFoot = nearestOnFoot(world, npc, field);
  // A field may be a second old, and lead to a foe that has fallen since.
  const closest =
    (onFoot && survey.goalCount > FEW ? onFoot : closestOf(world, npc, field, survey)) ?? current;
  if (!closest) return undefined;
  if (current && current !== closest && isAboutAsNear(npc, current, closest) && goesStraight(npc, current))
    return current;
  if (goesStraight(npc, closest)) return closest;
  if (!onFoot) {
    npc.ai.waypoint = NO_WAY;
    // Until a new field reaches it, it would only be guessing at the nearest.
    return current ?? (sweepAt(field, cellOf(field, npc)) ? closest : undefined);
  }
  const target = current && areTogether(current, onFoot) ? current : onFoot;
  if (target === closest || !goesStraight(npc, target)) planWay(npc, field);
  return target;
}

function nearestOnFoot(world: World, npc: Npc, field: FlowField): Entity | undefined {
  const cell = cellOf(field, npc);
  const sweep = sweepAt(field, cell);
  return sweep && findFoe(world, npc, sweep.survey.ids[sweep.labels[cell] as number] as EntityId);
}

/** In a straight line. Of many foes, it looks up only those whose cells are nearer than the best so far. */
function closestOf(world: World, npc: Npc, { terrain }: FlowField, survey: Survey): Entity | undefined {
  let closest: Entity | undefined;
  for (let goal = 0; goal < survey.goalCount; goal++) {
    if (closest && survey.goalCount > FEW) {
      centreOfCell(waypoint, terrain, survey.cells[goal] as number);
      if (!isNearer(npc, waypoint, closest)) continue;
    }
    const foe = findFoe(world, npc, survey.ids[goal] as EntityId);
    if (foe && (!closest || isNearer(npc, foe, closest))) closest = foe;
  }
  return closest;
}

function isNearer({ x, y }: Npc, a: Point, b: Point): boolean {
  return (a.x - x) * (a.x - x) + (a.y - y) * (a.y - y) < (b.x - x) * (b.x - x) + (b.y - y) * (b.y - y);
}

function isAboutAsNear(npc: Npc, foe: Entity, closest: Entity): boolean {
  measure(gap, npc, foe);
  measure(otherGap, npc, closest);
  return gap.length <= otherGap.length + LEAD;
}

function areTogether(a: Entity, b: Entity): boolean {
  return a === b || (within(a, b, TOGETHER) && isClearLane(a.area.terrain, a, b));
}

/** Plans to go straight at a foe, if it can. */
function goesStraight(npc: Npc, foe: Entity): boolean {
  if (!isClearLane(npc.area.terrain, npc, foe)) return false;
  npc.ai.waypoint = STRAIGHT_ON;
  return true;
}

function planWay(npc: Npc, field: FlowField): void {
  const cell = cellOf(field, npc);
  const sweep = sweepAt(field, cell);
  npc.ai.waypoint = sweep ? waypointFrom(field, sweep, npc, cell) : NO_WAY;
}
