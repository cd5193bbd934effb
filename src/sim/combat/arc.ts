import { EDGE, type Point } from "../math/vector.ts";
import type { Body } from "../movement/mover.ts";

export interface Arc {
  readonly radius: number;
  readonly cosHalfArc: number;
}

const bearing = { cosine: 0.5 };

/** The cosine of the angle between `aim` and the way to the target. A target on the spot is dead ahead. */
export function alignment(from: Point, aim: Point, target: Point): number {
  // With its work done elsewhere, this is small enough that V8 always inlines it, and so boxes nothing.
  takeBearing(from, aim, target);
  return bearing.cosine;
}

function takeBearing(from: Point, aim: Point, target: Point): void {
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy);
  bearing.cosine = length < EDGE ? 1 : (dx * aim.x + dy * aim.y) / length;
}

/** Measures to the target's centre, edges included. A body wider than `usual` is reached that much sooner. */
export function inArc(arc: Arc, from: Point, aim: Point, target: Body, usual: { radius: number }): boolean {
  const reach = arc.radius + Math.max(0, target.radius - usual.radius);
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  return dx * dx + dy * dy <= reach * reach + EDGE && alignment(from, aim, target) >= arc.cosHalfArc - EDGE;
}
