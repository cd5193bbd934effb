import { nearestInRect, type Rect } from "../math/rect.ts";
import { distance, EDGE, type Point, point } from "../math/vector.ts";
import { hasLineOfSight } from "./line-of-sight.ts";
import type { Terrain } from "./terrain.ts";

type Thing = Point & { readonly rect: Rect | null };

/** To its point, or to the edge of its rect. */
export function distanceTo(from: Point, thing: Thing): number {
  return distance(from, nearestPointOf(thing, from));
}

/** Whether a hand could touch it. A wall hides a point. A rect is a door's, which is itself in a wall. */
export function isWithinReach(terrain: Terrain, from: Point, thing: Thing, reach: number): boolean {
  if (distanceTo(from, thing) > reach + EDGE) return false;
  return thing.rect !== null || hasLineOfSight(terrain, from, nearestPointOf(thing, from));
}

function nearestPointOf({ x, y, rect }: Thing, from: Point): Point {
  const nearest = point(x, y);
  if (rect) nearestInRect(nearest, rect, from);
  return nearest;
}
