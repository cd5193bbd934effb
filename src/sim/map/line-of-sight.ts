import type { Point } from "../math/vector.ts";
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
