import { nearestInRect, type Rect } from "../math/rect.ts";
import { distance, EDGE, type Point, point } from "../math/vector.ts";
import { hasLineOfSight } from "./line-of-sight.ts";
import type { Terrain } from "./terrain.ts";

type Thing = Point & { readonly rect: Rect | null };

const MARGIN = 1 / 64;

/** To its point, or to the edge of its rect. */
export function distanceTo(from: Point, thing: Thing): number {
  return distance(from, nearestPointOf(thing, from));
}

/** Whether a hand could touch it, with no wall between. */
export function isWithinReach(terrain: Terrain, from: Point, thing: Thing, reach: number): boolean {
  if (distanceTo(from, thing) > reach + EDGE) return false;
  return hasLineOfSight(
    terrain,
    from,
    nearestPointOf({ ...thing, rect: thing.rect && faceOf(thing.rect) }, from),
  );
}

/** Just outside the cells that a rect overlaps. A shut door's own cells would hide it. */
function faceOf([x, y, width, height]: Rect): Rect {
  const [left, top] = [Math.floor(x) - MARGIN, Math.floor(y) - MARGIN];
  return [left, top, Math.ceil(x + width) + MARGIN - left, Math.ceil(y + height) + MARGIN - top];
}

function nearestPointOf({ x, y, rect }: Thing, from: Point): Point {
  const nearest = point(x, y);
  if (rect) nearestInRect(nearest, rect, from);
  return nearest;
}
