import { copyPoint, EDGE, type Point } from "./vector.ts";

export type Rect = readonly [x: number, y: number, width: number, height: number];

export function centreOfRect([x, y, width, height]: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Edges count as inside. */
export function inRect(rect: Rect, at: Point): boolean {
  return at.x >= rect[0] && at.x <= rect[0] + rect[2] && at.y >= rect[1] && at.y <= rect[1] + rect[3];
}

/** Writes the point of a rect that is nearest to another. */
export function nearestInRect(out: Point, rect: Rect, at: Point): void {
  copyPoint(out, at);
  out.x = Math.min(rect[0] + rect[2], Math.max(rect[0], out.x));
  out.y = Math.min(rect[1] + rect[3], Math.max(rect[1], out.y));
}

/** Whether any part of a segment lies in a rect. Their boxes must overlap, and its line must not pass wide. */
export function crossesRect(rect: Rect, from: Point, to: Point): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  // From the rect's centre to the segment's middle, doubled.
  const offX = from.x + to.x - 2 * rect[0] - rect[2];
  const offY = from.y + to.y - 2 * rect[1] - rect[3];
  return (
    Math.abs(offX) <= rect[2] + Math.abs(dx) &&
    Math.abs(offY) <= rect[3] + Math.abs(dy) &&
    Math.abs(dx * offY - dy * offX) <= rect[2] * Math.abs(dy) + rect[3] * Math.abs(dx) + EDGE
  );
}
