// The engines' own trigonometry differs in its last bits, which would split the hash. Sums and products
// are exact by IEEE 754, so a Taylor series gives one answer everywhere. Angles are in turns.

import type { Point } from "./vector.ts";

/** The golden angle, about 137.508°. It is irrational, so its multiples never repeat a direction. */
export const GOLDEN_TURN = (3 - Math.sqrt(5)) / 2;

export function cosTurns(turns: number): number {
  const radians = (turns - Math.round(turns)) * 2 * Math.PI;
  let sum = 1;
  for (let n = 30; n > 0; n -= 2) sum = 1 - (sum * radians * radians) / (n * (n - 1));
  return sum;
}

export function directionAt(out: Point, turns: number): void {
  out.x = cosTurns(turns);
  out.y = cosTurns(turns - 0.25);
}

export function directionOf(turns: number): Point {
  const direction = { x: 0, y: 0 };
  directionAt(direction, turns);
  return direction;
}
