// Places around a target, named by a bearing from it and a distance.

import { hasShotFrom } from "../../combat/hit.ts";
import type { Entity, TacticalNpc } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { type Body, circleCast } from "../../map/mover.ts";
import { directionOf } from "../../math/angle.ts";
import {
  copyPoint,
  directionTo,
  EDGE,
  FRACTION,
  type Gap,
  measure,
  newGap,
  type Point,
  point,
} from "../../math/vector.ts";
import { goTo } from "./route.ts";

/** It goes round a target in steps of this much, rather than through it. */
export const STRIDE = directionOf(50 / 360);
/** Further than this from its ring, it makes straight for its place. */
const NEAR_RING = 2;
/** The ways that it tries to get away, as turns from straight back. */
const ESCAPES = [0, 1, -1, 2, -2, 3, -3].map((eighths) => directionOf(eighths / 8));

/** A place as seen from a target. It is a record so that its radius crosses calls unboxed. */
export interface Offset {
  readonly bearing: Point;
  radius: number;
}

export function newOffset(): Offset {
  return { bearing: point(1, 0), radius: FRACTION };
}

const from: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const spot = point();
const current = point();
const way = point();
const stride = newOffset();
const gap = newGap();
const best = point();

/** Turns a direction by the angle of another, clockwise for a `spin` of 1. */
export function rotate(out: Point, direction: Point, by: Point, spin: number): void {
  const { x, y } = direction;
  out.x = x * by.x - y * by.y * spin;
  out.y = x * by.y * spin + y * by.x;
}

/** The way from a target to the NPC. On the target's own spot, that is behind the NPC's back. */
export function bearingOf(out: Point, npc: TacticalNpc, target: Point): void {
  out.x = -npc.facing.x;
  out.y = -npc.facing.y;
  directionTo(out, target, npc);
}

/** Writes the place at that bearing and distance from a target. False if a wall lies between the two. */
export function findSpot(out: Point, npc: TacticalNpc, target: Entity, { bearing, radius }: Offset): boolean {
  out.x = target.x + bearing.x * radius;
  out.y = target.y + bearing.y * radius;
  copyPoint(from, target);
  from.radius = Math.min(npc.radius, target.radius);
  return circleCast(npc.area.terrain, from, out);
}

/** Makes for a place around a target. False if a wall is in the way of it. */
export function goAround(world: World, npc: TacticalNpc, target: Entity, place: Offset): boolean {
  const { bearing, radius } = place;
  const near = radius + NEAR_RING;
  measure(gap, npc, target);
  stride.radius = radius;
  bearingOf(current, npc, target);
  const across =
    current.x * bearing.x + current.y * bearing.y < STRIDE.x && gap.squared <= near * near + EDGE;
  if (across)
    rotate(stride.bearing, current, STRIDE, current.x * bearing.y - current.y * bearing.x < 0 ? -1 : 1);
  const clear = (across && findSpot(spot, npc, target, stride)) || findSpot(spot, npc, target, place);
  if (clear) goTo(world, npc, spot, "run");
  return clear;
}

/**
 * Walks up to `step` by whichever open way ends furthest from the target. False if it is cornered. Unless it is
 * fleeing, a place behind a wall is no use to it: it would only have to come back for a line of fire.
 */
export function goAway(world: World, npc: TacticalNpc, target: Entity, step: Gap): boolean {
  measure(gap, npc, target);
  let furthest = gap.length + 0.1;
  let found = false;
  bearingOf(current, npc, target);
  for (const turn of ESCAPES) {
    rotate(way, current, turn, 1);
    spot.x = npc.x + way.x * step.length;
    spot.y = npc.y + way.y * step.length;
    const open = circleCast(npc.area.terrain, npc, spot);
    const usable = npc.ai.mode === "flee" || hasShotFrom(world, npc, spot, target);
    measure(gap, spot, target);
    if (usable && gap.length > furthest) {
      furthest = gap.length;
      found = true;
      copyPoint(best, spot);
    }
    if (open && usable && turn === ESCAPES[0]) break;
  }
  if (found) goTo(world, npc, best, "run");
  return found;
}
