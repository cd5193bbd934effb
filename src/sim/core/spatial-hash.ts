// The spatial hash says who is near whom. It is kept from tick to tick, so a body that stands still costs nothing.
//
// Its columns hold a copy of each position, side by side. An entity's own x and y are each behind a pointer, and
// are several times slower to scan. So whatever moves an entity calls `rehash`, which an invariant checks.

import type { Body } from "../map/mover.ts";
import type { Terrain } from "../map/terrain.ts";
import { FRACTION, type Point } from "../math/vector.ts";

/** As wide as the largest separation radius, so a body's neighbours are all in the nine cells around it. */
export const CELL = 2;
const END = -1;

/** One area's cells. Each holds the first slot of a linked list. */
export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly first: Int32Array;
  /** A bit for each cell that has a body in it, so that a walk through a wide area skips 32 empty cells at a time. */
  readonly occupied: Int32Array;
}

interface Hashed extends Point {
  /** Its row in the columns. */
  slot: number;
  readonly area: { readonly grid: Grid };
}

export interface SpatialHash<Item extends Hashed> {
  /** By slot, as are the columns. */
  readonly items: (Item | undefined)[];
  readonly grids: Grid[];
  readonly freeSlots: number[];
  xs: Float64Array;
  ys: Float64Array;
  /** Where each body was at `markStarts`, or was put down since. Projectiles are swept against the way from there. */
  startXs: Float64Array;
  startYs: Float64Array;
  /** No body has come further than this from its start, as of `measureLongestStride`. */
  longestStride: number;
  /** Bits that a search asks for. A body with none is never found. */
  groups: Int32Array;
  /**
   * Each cell's list runs from the highest rank down. So a search finds bodies in an order that does not depend
   * on who came first, and sums over them come out the same after a restore.
   */
  ranks: Int32Array;
  cells: Int32Array;
  next: Int32Array;
  /** Room for the result of any search. */
  found: Int32Array;
}

export function newGrid({ width, height }: Terrain): Grid {
  const columns = Math.ceil(width / CELL);
  const rows = Math.ceil(height / CELL);
  const cells = columns * rows;
  return {
    columns,
    rows,
    first: new Int32Array(cells).fill(END),
    occupied: new Int32Array((cells + 31) >> 5),
  };
}

export function newSpatialHash<Item extends Hashed>(): SpatialHash<Item> {
  const [xs, ys] = [new Float64Array(0), new Float64Array(0)];
  const none = new Int32Array(0);
  return {
    items: [],
    grids: [],
    freeSlots: [],
    xs,
    ys,
    startXs: xs,
    startYs: ys,
    longestStride: FRACTION,
    groups: none,
    ranks: none,
    cells: none,
    next: none,
    found: none,
  };
}

export function addToHash<Item extends Hashed>(hash: SpatialHash<Item>, item: Item, rank: number): void {
  item.slot = hash.freeSlots.pop() ?? hash.items.length;
  if (item.slot >= hash.xs.length) grow(hash, Math.max(32, 2 * hash.xs.length));
  hash.items[item.slot] = item;
  hash.groups[item.slot] = 0;
  hash.ranks[item.slot] = rank;
  hash.xs[item.slot] = item.x;
  hash.ys[item.slot] = item.y;
  link(hash, item.slot, item.area.grid, cellOf(item));
  markStart(hash, item);
}

export function removeFromHash<Item extends Hashed>(hash: SpatialHash<Item>, { slot }: Item): void {
  unlink(hash, slot);
  hash.items[slot] = undefined;
  hash.freeSlots.push(slot);
}

/** Call it whenever a body has moved, or changed its area. */
export function rehash<Item extends Hashed>(hash: SpatialHash<Item>, item: Item): void {
  const { slot } = item;
  const cell = cellOf(item);
  hash.xs[slot] = item.x;
  hash.ys[slot] = item.y;
  if (cell === hash.cells[slot] && item.area.grid === hash.grids[slot]) return;
  unlink(hash, slot);
  link(hash, slot, item.area.grid, cell);
}

export function markStarts<Item extends Hashed>(hash: SpatialHash<Item>): void {
  hash.startXs.set(hash.xs);
  hash.startYs.set(hash.ys);
}

/** Call it for a body that has jumped to where it is, and so has crossed nothing on the way. */
export function markStart<Item extends Hashed>(hash: SpatialHash<Item>, { slot, x, y }: Item): void {
  hash.startXs[slot] = x;
  hash.startYs[slot] = y;
}

/** Raises `longestStride` to cover these bodies. */
export function measureLongestStride<Item extends Hashed>(
  hash: SpatialHash<Item>,
  bodies: readonly Item[],
): void {
  const { xs, ys, startXs, startYs } = hash;
  for (let i = 0; i < bodies.length; i++) {
    const { slot } = bodies[i] as Item;
    const dx = (xs[slot] as number) - (startXs[slot] as number);
    const dy = (ys[slot] as number) - (startYs[slot] as number);
    hash.longestStride = Math.max(hash.longestStride, Math.sqrt(dx * dx + dy * dy));
  }
}

/** Whether the hash has a body where it is. */
export function isHashed<Item extends Hashed>(hash: SpatialHash<Item>, item: Item): boolean {
  const { slot, x, y, area } = item;
  return (
    hash.items[slot] === item && hash.xs[slot] === x && hash.ys[slot] === y && hash.grids[slot] === area.grid
  );
}

/** About how many cells a search of this whole radius looks into. */
export function cellsWithin(reach: number): number {
  return (reach + 1) * (reach + 1);
}

/** Writes into `out` the slots of the bodies of those groups that lie inside a circle, up to `most`. Returns their count. */
export function queryHash<Item extends Hashed>(
  out: Int32Array,
  { xs, ys, groups, next }: SpatialHash<Item>,
  { columns, rows, first }: Grid,
  { x, y, radius }: Body,
  wanted: number,
  most: number,
): number {
  const left = Math.max(0, ((x - radius) / CELL) | 0);
  const right = Math.min(columns - 1, ((x + radius) / CELL) | 0);
  const bottom = Math.min(rows - 1, ((y + radius) / CELL) | 0);
  let count = 0;
  for (let row = Math.max(0, ((y - radius) / CELL) | 0); row <= bottom; row++) {
    for (let cell = row * columns + left; cell <= row * columns + right; cell++) {
      for (let slot = first[cell] as number; slot !== END && count < most; slot = next[slot] as number) {
        const dx = x - (xs[slot] as number);
        const dy = y - (ys[slot] as number);
        // Written whether or not it counts, because a branch here is one that the processor cannot predict.
        out[count] = slot;
        count +=
          Number(dx * dx + dy * dy < radius * radius) & Number(((groups[slot] as number) & wanted) !== 0);
      }
    }
  }
  return count;
}

/** Writes into `out` the slots of all an area's bodies of those groups, cell by cell. Returns their count. */
export function listByCell<Item extends Hashed>(
  out: Int32Array,
  { groups, next }: SpatialHash<Item>,
  { first, occupied }: Grid,
  wanted: number,
): number {
  let count = 0;
  for (let word = 0; word < occupied.length; word++) {
    for (let bits = occupied[word] as number; bits !== 0; bits &= bits - 1) {
      const cell = word * 32 + 31 - Math.clz32(bits & -bits);
      for (let slot = first[cell] as number; slot !== END; slot = next[slot] as number)
        if (((groups[slot] as number) & wanted) !== 0) out[count++] = slot;
    }
  }
  return count;
}

/** A body beyond the edge, as one can be when its map has shrunk under a saved run, counts as on the edge. */
function cellOf({ x, y, area: { grid } }: Hashed): number {
  const column = Math.max(0, Math.min(grid.columns - 1, (x / CELL) | 0));
  return Math.max(0, Math.min(grid.rows - 1, (y / CELL) | 0)) * grid.columns + column;
}

function link<Item extends Hashed>(hash: SpatialHash<Item>, slot: number, grid: Grid, cell: number): void {
  const { next, ranks } = hash;
  let before = END;
  let after = grid.first[cell] as number;
  while (after !== END && (ranks[after] as number) > (ranks[slot] as number)) {
    before = after;
    after = next[after] as number;
  }
  if (before === END) grid.first[cell] = slot;
  else next[before] = slot;
  next[slot] = after;
  grid.occupied[cell >> 5] = (grid.occupied[cell >> 5] as number) | (1 << (cell & 31));
  hash.cells[slot] = cell;
  hash.grids[slot] = grid;
}

function unlink<Item extends Hashed>({ next, cells, grids }: SpatialHash<Item>, slot: number): void {
  const { first, occupied } = grids[slot] as Grid;
  const cell = cells[slot] as number;
  let before = first[cell] as number;
  if (before === slot) {
    first[cell] = next[slot] as number;
    if (first[cell] === END) occupied[cell >> 5] = (occupied[cell >> 5] as number) & ~(1 << (cell & 31));
    return;
  }
  while (next[before] !== slot) before = next[before] as number;
  next[before] = next[slot] as number;
}

function grow<Item extends Hashed>(hash: SpatialHash<Item>, length: number): void {
  for (const name of ["xs", "ys", "startXs", "startYs"] as const)
    hash[name] = copyInto(new Float64Array(length), hash[name]);
  for (const name of ["groups", "ranks", "cells", "next", "found"] as const)
    hash[name] = copyInto(new Int32Array(length), hash[name]);
}

function copyInto<Column extends Float64Array | Int32Array>(
  longer: Column,
  column: ArrayLike<number>,
): Column {
  longer.set(column);
  return longer;
}
