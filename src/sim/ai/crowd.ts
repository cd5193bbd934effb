import type { Terrain } from "../land/terrain.ts";
import type { Point } from "../math/vector.ts";

/** As wide as the largest separation radius, so a body's neighbours are all in the nine squares around it. */
const SQUARE = 2;

export const END = -1;

/** A land's enemies by square, as linked lists of their places in `world.enemies`. Empty between ticks. */
export interface Crowd {
  readonly columns: number;
  readonly first: Int32Array;
}

export function newCrowd(terrain: Terrain): Crowd {
  // A rim of empty squares spares every look-up a check of the bounds.
  const columns = Math.ceil(terrain.width / SQUARE) + 2;
  const rows = Math.ceil(terrain.height / SQUARE) + 2;
  return { columns, first: new Int32Array(columns * rows).fill(END) };
}

export function squareOf(crowd: Crowd, at: Point): number {
  return (Math.floor(at.y / SQUARE) + 1) * crowd.columns + Math.floor(at.x / SQUARE) + 1;
}
