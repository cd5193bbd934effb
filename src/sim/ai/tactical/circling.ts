// Places around a target, named by a bearing from it and a distance.

import { directionOf } from "../../math/angle.ts";
import { copyPoint, directionTo, distance, type Point, point, within } from "../../math/vector.ts";
import { type Body, clearRun } from "../../movement/mover.ts";
import type { Target } from "../../player.ts";
import { terrainAt, typeOf, type World } from "../../world.ts";
import type { Npc } from "./mind.ts";
import { goTo } from "./route.ts";

/** It goes round a target in steps of this much, rather than through it. */
export const STRIDE = directionOf(50 / 360);
/** Further than this from its ring, it makes straight for its place. */
const NEAR_RING = 2;
/** The ways that it tries to get away, as turns from straight back. */
const ESCAPES = [0, 1, -1, 2, -2, 3, -3].map((eighths) => directionOf(eighths / 8));

const from: Body = { x: 0.5, y: 0.5, radius: 0.5 };
const spot = point();
const own = point();
const way = point();
const best = point();

/** Turns a direction by the angle of another, clockwise for a `spin` of 1. */
export function rotate(out: Point, direction: Point, by: Point, spin: number): void {
  const { x, y } = direction;
  out.x = x * by.x - y * by.y * spin;
  out.y = x * by.y * spin + y * by.x;
}

/** The way from a target to the NPC. On the target's own spot, that is behind the NPC's back. */
export function bearingOf(out: Point, npc: Npc, target: Point): void {
  out.x = -npc.facing.x;
  out.y = -npc.facing.y;
  directionTo(out, target, npc);
}

/** Whether no wall lies between a target and that place. */
export function isClearSpot(world: World, npc: Npc, target: Target, bearing: Point, radius: number): boolean {
  spot.x = target.x + bearing.x * radius;
  spot.y = target.y + bearing.y * radius;
  copyPoint(from, target);
  from.radius = Math.min(npc.radius, target.radius);
  return clearRun(terrainAt(world, npc.dock), from, spot);
}

/** Makes for a place around a target. False if a wall is in the way of it. */
export function goAround(world: World, npc: Npc, target: Target, bearing: Point, radius: number): boolean {
  bearingOf(own, npc, target);
  const across = own.x * bearing.x + own.y * bearing.y < STRIDE.x && within(npc, target, radius + NEAR_RING);
  if (across) rotate(way, own, STRIDE, own.x * bearing.y - own.y * bearing.x < 0 ? -1 : 1);
  const clear =
    (across && isClearSpot(world, npc, target, way, radius)) ||
    isClearSpot(world, npc, target, bearing, radius);
  if (clear) goTo(world, npc, spot, typeOf(world, npc).moveSpeed, 0);
  return clear;
}

/** Walks up to `length` by whichever open way ends furthest from the target. False if it is cornered. */
export function goAway(world: World, npc: Npc, target: Target, length: number): boolean {
  const now = distance(npc, target);
  let furthest = now + 0.1;
  let found = false;
  bearingOf(own, npc, target);
  for (const turn of ESCAPES) {
    rotate(way, own, turn, 1);
    spot.x = npc.x + way.x * length;
    spot.y = npc.y + way.y * length;
    const open = clearRun(terrainAt(world, npc.dock), npc, spot);
    if (distance(spot, target) > furthest) {
      furthest = distance(spot, target);
      found = true;
      copyPoint(best, spot);
    }
    if (open && turn === ESCAPES[0]) break;
  }
  if (found) goTo(world, npc, best, typeOf(world, npc).moveSpeed, 0);
  return found;
}
