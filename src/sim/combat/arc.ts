import type { AbilityOutline } from "../core/definitions/ability.ts";
import type { Body } from "../map/mover.ts";
import { EDGE, FRACTION, type Point } from "../math/vector.ts";

type Arc = Pick<AbilityOutline, "radius" | "cosHalfArc">;

/** Held in an object for the places where the tick would otherwise box it. math/vector.ts says why. */
interface Bearing {
  cosine: number;
}

const first: Bearing = { cosine: FRACTION };
const second: Bearing = { cosine: FRACTION };

/** The cosine of the angle between `aim` and the way to the target. A target on the spot is dead ahead. */
export function alignment(from: Point, aim: Point, target: Point): number {
  takeBearing(first, from, aim, target);
  return first.cosine;
}

export function isAhead(from: Point, aim: Point, target: Point): boolean {
  takeBearing(first, from, aim, target);
  return first.cosine > 0;
}

/** 1 if `a` is nearer to the aim than `b`, -1 if it is further, and 0 for a tie. */
export function compareAlignment(from: Point, aim: Point, a: Point, b: Point): number {
  takeBearing(first, from, aim, a);
  takeBearing(second, from, aim, b);
  const lead = first.cosine - second.cosine;
  return lead > EDGE ? 1 : lead > -EDGE ? 0 : -1;
}

function takeBearing(out: Bearing, from: Point, aim: Point, target: Point): void {
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy);
  out.cosine = length < EDGE ? 1 : (dx * aim.x + dy * aim.y) / length;
}

/** Measures to the target's centre, edges included. A body wider than `usual` is reached that much sooner. */
export function inArc(arc: Arc, from: Point, aim: Point, target: Body, usual: { radius: number }): boolean {
  const reach = arc.radius + Math.max(0, target.radius - usual.radius);
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  if (dx * dx + dy * dy > reach * reach + EDGE) return false;
  takeBearing(first, from, aim, target);
  return first.cosine >= arc.cosHalfArc - EDGE;
}
