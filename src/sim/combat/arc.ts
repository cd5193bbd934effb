import { EDGE, type Point } from "../math/vector.ts";
import type { Body } from "../movement/mover.ts";

export interface Arc {
  readonly radius: number;
  readonly cosHalfArc: number;
}

/** The cosine of the angle between `aim` and the way to the target. A target on the spot is dead ahead. */
export function alignment(from: Point, aim: Point, target: Point): number {
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy);
  return length < EDGE ? 1 : (dx * aim.x + dy * aim.y) / length;
}

/** Measures to the target's centre, edges included. A body wider than `usual` is reached that much sooner. */
export function inArc(arc: Arc, from: Point, aim: Point, target: Body, usual: { radius: number }): boolean {
  const reach = arc.radius + Math.max(0, target.radius - usual.radius);
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  return dx * dx + dy * dy <= reach * reach + EDGE && alignment(from, aim, target) >= arc.cosHalfArc - EDGE;
}
