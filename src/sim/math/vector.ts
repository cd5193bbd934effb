// Vectors are passed as objects and written in place: V8 allocates a box for every fractional number
// that crosses a call it has not inlined, and the tick must allocate nothing. It also boxes what it reads
// at a place that has met more than four shapes of object, so the tick hands these functions only points,
// bare bodies, places and entities.

export interface Point {
  x: number;
  y: number;
}

/** Edges count as inside, and this keeps binary fractions from deciding what is on an edge. */
export const EDGE = 1e-9;

/**
 * The first value of a field that will hold fractions, in a record that is filled in again and again. Had it begun
 * as a whole number, V8 would have to change the record's shape later, and drop the code compiled for it.
 */
export const FRACTION = 0.5;

export function point(x = 0, y = 0): Point {
  return { x, y };
}

export function pointFrom([x, y]: readonly [number, number]): Point {
  return { x, y };
}

export function copyPoint(out: Point, from: Point): void {
  out.x = from.x;
  out.y = from.y;
}

export function distance(a: Point, b: Point): number {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return Math.sqrt(dx * dx + dy * dy);
}

export function within(a: Point, b: Point, radius: number): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  return dx * dx + dy * dy <= radius * radius + EDGE;
}

/** A distance, held in an object for the places where the tick would otherwise box it. */
export interface Gap {
  length: number;
  squared: number;
}

export function newGap(): Gap {
  return { length: FRACTION, squared: FRACTION };
}

export function measure(out: Gap, a: Point, b: Point): void {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  out.squared = dx * dx + dy * dy;
  out.length = Math.sqrt(out.squared);
}

/** Writes the unit vector from one point to another. Where they coincide, `out` keeps its direction. */
export function directionTo(out: Point, from: Point, to: Point): void {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const length = Math.sqrt(dx * dx + dy * dy);
  if (length < EDGE) return;
  out.x = dx / length;
  out.y = dy / length;
}

/** `directionTo` and `measure` together, for the price of one. */
export function faceToward(out: Point, gap: Gap, from: Point, to: Point): void {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  gap.squared = dx * dx + dy * dy;
  gap.length = Math.sqrt(gap.squared);
  if (gap.length < EDGE) return;
  out.x = dx / gap.length;
  out.y = dy / gap.length;
}

/** Writes a non-zero direction of any size as a unit vector. */
export function normalise(out: Point, direction: readonly [number, number]): void {
  // Scaling first keeps the squares of 1e300 and of 1e-300 finite and non-zero.
  const scale = Math.max(Math.abs(direction[0]), Math.abs(direction[1]));
  if (scale === 0) return;
  const x = direction[0] / scale;
  const y = direction[1] / scale;
  const length = Math.sqrt(x * x + y * y);
  out.x = x / length;
  out.y = y / length;
}

export function distanceToSegment(at: Point, from: Point, to: Point): number {
  const gap = newGap();
  measureToSegment(gap, at, from, to);
  return gap.length;
}

export function measureToSegment(out: Gap, at: Point, from: Point, to: Point): void {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const lengthSquared = dx * dx + dy * dy;
  const along = lengthSquared === 0 ? 0 : ((at.x - from.x) * dx + (at.y - from.y) * dy) / lengthSquared;
  const share = Math.min(1, Math.max(0, along));
  const offX = from.x + dx * share - at.x;
  const offY = from.y + dy * share - at.y;
  out.squared = offX * offX + offY * offY;
  out.length = Math.sqrt(out.squared);
}

/** Writes the point that lies this far along a ray. */
export function pointAlong(out: Point, from: Point, direction: Point, length: number): void {
  out.x = from.x + direction.x * length;
  out.y = from.y + direction.y * length;
}

/** How far along a ray it first comes within `reach` of a point: 0 if it starts there, and `Infinity` if never. */
export function distanceToTouch(from: Point, direction: Point, at: Point, reach: number): number {
  const dx = at.x - from.x;
  const dy = at.y - from.y;
  if (dx * dx + dy * dy <= reach * reach + EDGE) return 0;
  const ahead = dx * direction.x + dy * direction.y;
  const aside = dx * direction.y - dy * direction.x;
  const depth = reach * reach + EDGE - aside * aside;
  return ahead < 0 || depth < 0 ? Infinity : Math.max(0, ahead - Math.sqrt(depth));
}

/**
 * Writes the way to shoot at a target that keeps its velocity. If no shot of that speed is sure to catch it, that is
 * the way to where it is now.
 */
export function directionToMeet(
  out: Point,
  from: Point,
  target: Point,
  velocity: Point,
  speed: number,
): void {
  const dx = target.x - from.x;
  const dy = target.y - from.y;
  const surplus = speed * speed - (velocity.x * velocity.x + velocity.y * velocity.y);
  const away = dx * velocity.x + dy * velocity.y;
  // The time at which the shot is as far from its start as the target is, by the quadratic formula.
  const secs = surplus <= 0 ? 0 : (away + Math.sqrt(away * away + surplus * (dx * dx + dy * dy))) / surplus;
  const x = dx + velocity.x * secs;
  const y = dy + velocity.y * secs;
  const length = Math.sqrt(x * x + y * y);
  if (length < EDGE) return;
  out.x = x / length;
  out.y = y / length;
}
