// Which cells a body can walk between. Every body fits a corridor one cell wide, so the cells answer for the mesh,
// and none of it has to be opened. A door changes nothing here: the terrain says which doorways are free.

import { BLOCKED, type Terrain } from "../terrain.ts";
import type { DoorCells } from "./patches.ts";

/** A region is joined ground that lies under the same doors, or under none. It is named by its first cell. */
export interface Regions {
  readonly ofCell: Int32Array;
  /** Only doorways, and the regions beside them, have any. */
  readonly neighbours: ReadonlyMap<number, readonly number[]>;
}

const NO_REGION = -1;

export function regionsOf({ cells, width }: Terrain, { doors }: DoorCells): Regions {
  const plain = cells.slice();
  for (const cell of doors.keys()) plain[cell] = BLOCKED;
  // Union-find, in which each cell points to an earlier one of its region.
  const ofCell = new Int32Array(cells.length);
  for (let first = 0; first < cells.length; first += width) joinRow(ofCell, plain, first, width);
  for (const cell of doors.keys()) ofCell[cell] = cell;
  for (const [cell, over] of doors)
    for (const side of [cell % width > 0 ? cell - 1 : -1, cell - width])
      if (doors.get(side)?.join() === over.join()) unite(ofCell, cell, side);
  for (let first = 0; first < cells.length; first += width) flattenRow(ofCell, first, width);

  const neighbours = new Map<number, number[]>();
  function link(from: number, to: number): void {
    const known = neighbours.get(from) ?? [];
    if (!known.includes(to)) neighbours.set(from, [...known, to]);
  }
  for (const cell of doors.keys()) {
    const sides = [cell % width > 0 ? cell - 1 : -1, (cell + 1) % width > 0 ? cell + 1 : -1];
    for (const side of [...sides, cell - width, cell + width]) {
      const beside = ofCell[side] ?? NO_REGION;
      if (beside === NO_REGION) continue;
      link(ofCell[cell] as number, beside);
      link(beside, ofCell[cell] as number);
    }
  }
  return { ofCell, neighbours };
}

function joinRow(parents: Int32Array, cells: Uint8Array, first: number, width: number): void {
  let left = NO_REGION;
  for (let cell = first; cell < first + width; cell++) {
    const above = first > 0 ? (parents[cell - width] as number) : NO_REGION;
    if (cells[cell] === BLOCKED) left = NO_REGION;
    else if (left === NO_REGION) left = above === NO_REGION ? cell : above;
    else if (above !== NO_REGION && above !== left) left = unite(parents, left, above);
    parents[cell] = left;
  }
}

function unite(parents: Int32Array, a: number, b: number): number {
  const rootA = rootOf(parents, a);
  const rootB = rootOf(parents, b);
  parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  return Math.min(rootA, rootB);
}

function rootOf(parents: Int32Array, start: number): number {
  let cell = start;
  while (parents[cell] !== cell) {
    parents[cell] = parents[parents[cell] as number] as number;
    cell = parents[cell] as number;
  }
  return cell;
}

/** Earlier cells already name their roots, so one step finds each. */
function flattenRow(parents: Int32Array, first: number, width: number): void {
  for (let cell = first; cell < first + width; cell++)
    if (parents[cell] !== NO_REGION) parents[cell] = parents[parents[cell] as number] as number;
}

/** The regions that can be walked to from one, as the doors stand. Its cost grows with the doors, not the map. */
export function regionsJoinedTo({ neighbours }: Regions, { cells }: Terrain, start: number): Set<number> {
  const joined = new Set([start]);
  for (const region of joined)
    for (const next of neighbours.get(region) ?? []) if (cells[next] !== BLOCKED) joined.add(next);
  return joined;
}

export function areJoined(regions: Regions, terrain: Terrain, a: number, b: number): boolean {
  return a === b || (regions.neighbours.has(a) && regionsJoinedTo(regions, terrain, a).has(b));
}
