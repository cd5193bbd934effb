// The funnel algorithm: pulls a string taut through a corridor of polygons. It can pause at any corner.

import { copyPoint, FRACTION, measureToSegment, newGap, type Point, point } from "../../math/vector.ts";
import type { Corridor } from "./corridor.ts";
import { type Mesh, patchOf, portalBetween } from "./mesh.ts";
import type { Work } from "./work.ts";

/** Points closer than this share of their size are one. */
const SAME_POINT = 1e-6;
/** The square of the distance within which a start lies on its first portal. */
const ON_PORTAL = 1e-6;
const PORTALS_PER_WORK = 4;

const left = point(FRACTION, FRACTION);
const right = point(FRACTION, FRACTION);
const nextLeft = point(FRACTION, FRACTION);
const nextRight = point(FRACTION, FRACTION);
const gap = newGap();

/** Only the first `count` are in use. The rest are kept, so that the next search allocates none. */
export interface Corners {
  readonly points: Point[];
  count: number;
}

export function keepCorner(corners: Corners, corner: Point): void {
  if (corners.count === corners.points.length) corners.points.push(point(FRACTION, FRACTION));
  copyPoint(corners.points[corners.count++] as Point, corner);
}

/**
 * Adds the corner that follows the last of `corners`, which lies in the polygon at `first`. Returns the place in
 * the corridor from which to go on, and that is its count once `end` has been added.
 */
export function addCorner(
  corners: Corners,
  mesh: Mesh,
  corridor: Corridor,
  first: number,
  end: Point,
  work: Work,
): number {
  const apex = corners.points[corners.count - 1] as Point;
  const last = corridor.count - 1;
  copyPoint(left, apex);
  copyPoint(right, apex);
  let leftAt = first;
  let rightAt = first;
  let corner = end;
  let cornerAt = last;
  let at = first;
  for (; at <= last; at++) {
    if (at < last) {
      portalBetween(
        nextLeft,
        nextRight,
        patchOf(mesh, corridor.polygons[at] as number),
        patchOf(mesh, corridor.polygons[at + 1] as number),
      );
      if (at === 0) measureToSegment(gap, apex, nextLeft, nextRight);
      if (at === 0 && gap.squared < ON_PORTAL) continue;
    } else {
      copyPoint(nextLeft, end);
      copyPoint(nextRight, end);
    }
    if (turnOf(apex, right, nextRight) <= 0) {
      if (!isSame(apex, right) && turnOf(apex, left, nextRight) <= 0) {
        corner = left;
        cornerAt = leftAt;
        break;
      }
      copyPoint(right, nextRight);
      rightAt = at;
    }
    if (turnOf(apex, left, nextLeft) >= 0) {
      if (!isSame(apex, left) && turnOf(apex, right, nextLeft) >= 0) {
        corner = right;
        cornerAt = rightAt;
        break;
      }
      copyPoint(left, nextLeft);
      leftAt = at;
    }
  }
  work.done += 1 + (((at - first) / PORTALS_PER_WORK) | 0);
  if (!isSame(apex, corner)) keepCorner(corners, corner);
  return cornerAt + 1;
}

/** Which side of the line from `a` to `b` has `c`: 1, -1, or 0 if it is on it. */
function turnOf(a: Point, b: Point, c: Point): number {
  const area = (c.x - a.x) * (b.y - a.y) - (b.x - a.x) * (c.y - a.y);
  return area > 0 ? 1 : area < 0 ? -1 : 0;
}

function isSame(a: Point, b: Point): boolean {
  return (
    Math.abs(a.x - b.x) <= SAME_POINT * Math.max(1, Math.abs(a.x), Math.abs(b.x)) &&
    Math.abs(a.y - b.y) <= SAME_POINT * Math.max(1, Math.abs(a.y), Math.abs(b.y))
  );
}
