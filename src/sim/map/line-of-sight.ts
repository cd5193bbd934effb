import { EDGE, type Point } from "../math/vector.ts";
import { isAllGround, type Terrain } from "./terrain.ts";

/** Whether no rock, tree or shut door lies on the straight line between two points. It is the same from either end. */
export function hasLineOfSight(terrain: Terrain, a: Point, b: Point): boolean {
  if (isAllGround(terrain, a, b)) return true;
  const left = a.x <= b.x ? a : b;
  const right = left === a ? b : a;
  const last = Math.floor(right.x);
  // In each column, it looks at every cell from where the line enters to where it leaves. Both ends count, so no
  // line slips between two walls that meet at a corner.
  let entersY = left.y;
  for (let column = Math.floor(left.x); column <= last; column++) {
    const leavesY =
      column === last ? right.y : left.y + ((right.y - left.y) * (column + 1 - left.x)) / (right.x - left.x);
    for (let row = Math.floor(Math.min(entersY, leavesY)); row <= Math.max(entersY, leavesY); row++)
      if (terrain.opaque[row * terrain.width + column]) return false;
    entersY = leavesY;
  }
  return true;
}

export interface Ray {
  from: Point;
  /** A unit vector. */
  direction: Point;
  length: number;
}

/**
 * Shortens a ray to where it meets rock, a tree, a shut door or the map's edge. True if it meets none. It visits each
 * cell that it crosses, so it skips no wall however long it is.
 */
export function clipRay(terrain: Terrain, ray: Ray): boolean {
  const { from, length } = ray;
  const { x: dx, y: dy } = ray.direction;
  let column = Math.floor(from.x);
  let row = Math.floor(from.y);
  let reached = 0;
  // It looks a shade beyond its end, or a ray that went on from there could set out past the corner of a wall.
  while (reached <= length + EDGE && !stopsRays(terrain, column, row)) {
    // Along an axis, one of these divides by 0 and is infinite. To name `Infinity` here would make V8 box both.
    const toColumn = (dx >= 0 ? column + 1 - from.x : from.x - column) / Math.abs(dx);
    const toRow = (dy >= 0 ? row + 1 - from.y : from.y - row) / Math.abs(dy);
    // One cell at a time, even through a corner, so that it cannot slip between two walls that meet there.
    if (toColumn < toRow) column += dx > 0 ? 1 : -1;
    else row += dy > 0 ? 1 : -1;
    reached = Math.min(toColumn, toRow);
  }
  ray.length = Math.min(reached, length);
  return reached > length + EDGE;
}

/** The length that `clipRay` leaves, for callers outside the tick. */
export function castRay(terrain: Terrain, from: Point, direction: Point, most: number): number {
  const ray = { from, direction, length: most };
  clipRay(terrain, ray);
  return ray.length;
}

function stopsRays({ width, height, opaque }: Terrain, column: number, row: number): boolean {
  return column < 0 || row < 0 || column >= width || row >= height || opaque[row * width + column] !== 0;
}
