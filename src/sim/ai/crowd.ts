// Who is near whom. One list of bodies at a time is gathered into a grid, and dispersed before the next.

import type { Enemy } from "../enemy.ts";
import type { Terrain } from "../land/terrain.ts";
import { siteAt, type World } from "../world.ts";

/** As wide as the largest separation radius, so a body's neighbours are all in the nine squares around it. */
const SQUARE = 2;
const END = -1;

/** An island's bodies by square, as linked lists of their places in the gathered list. Empty between steps. */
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

function newColumns(length: number) {
  return {
    squares: new Int32Array(length),
    next: new Int32Array(length),
    // A body's own x and y are each behind a pointer. Copies side by side are several times faster to scan.
    xs: new Float64Array(length),
    ys: new Float64Array(length),
    /** The places that `findNear` last found. */
    near: new Int32Array(length),
  };
}

/** By place in the gathered list. Ticks never overlap, so all worlds can share it. */
export const gathered = newColumns(64);

export function gather(world: World, bodies: readonly Enemy[]): void {
  if (gathered.next.length < bodies.length) Object.assign(gathered, newColumns(bodies.length * 2));
  const { squares, next, xs, ys } = gathered;
  for (let place = 0; place < bodies.length; place++) {
    const { x, y, dock, phase } = bodies[place] as Enemy;
    const { columns, first } = siteAt(world, dock).crowd;
    const square = (Math.floor(y / SQUARE) + 1) * columns + Math.floor(x / SQUARE) + 1;
    squares[place] = square;
    if (phase === "dead") continue;
    xs[place] = x;
    ys[place] = y;
    next[place] = first[square] as number;
    first[square] = place;
  }
}

export function disperse(world: World, bodies: readonly Enemy[]): void {
  for (let place = 0; place < bodies.length; place++) {
    siteAt(world, (bodies[place] as Enemy).dock).crowd.first[gathered.squares[place] as number] = END;
  }
}

/** Fills `gathered.near` with the living who stood within `reach` of a body, itself too. Returns their count. */
export function findNear(world: World, { x, y, dock }: Enemy, reach: { readonly radius: number }): number {
  const { columns, first } = siteAt(world, dock).crowd;
  const { next, xs, ys, near } = gathered;
  const radius = Math.min(reach.radius, SQUARE);
  const left = Math.floor((x - radius) / SQUARE) + 1;
  const right = Math.floor((x + radius) / SQUARE) + 1;
  const bottom = Math.floor((y + radius) / SQUARE) + 1;
  let count = 0;
  for (let row = Math.floor((y - radius) / SQUARE) + 1; row <= bottom; row++) {
    for (let square = row * columns + left; square <= row * columns + right; square++) {
      for (let place = first[square] as number; place !== END; place = next[place] as number) {
        const dx = x - (xs[place] as number);
        const dy = y - (ys[place] as number);
        // Written whether or not it counts, because a branch here is one that the processor cannot predict.
        near[count] = place;
        count += Number(dx * dx + dy * dy < radius * radius);
      }
    }
  }
  return count;
}
