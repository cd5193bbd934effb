// Keeps things of one kind apart as a layout places them, at a cost that does not grow with their number.

import { centreOf, type Terrain } from "../../map/terrain.ts";
import { type Point, point, within } from "../../math/vector.ts";

/** How many of a band's free cells are weighed for each thing. */
const CANDIDATES = 64;

export interface Spacing {
  readonly terrain: Terrain;
  /** The distance that things keep where they can. */
  readonly wanted: number;
  /** By cell: the largest whole distance, up to `wanted`, with nothing placed within it of the cell's centre. */
  readonly room: Uint8Array;
}

export function newSpacing(terrain: Terrain, wanted: number): Spacing {
  return { terrain, wanted, room: new Uint8Array(terrain.cells.length).fill(wanted) };
}

export function occupy({ terrain: { width, height }, wanted, room }: Spacing, at: Point): void {
  const [column, row] = [Math.floor(at.x), Math.floor(at.y)];
  const centre = point();
  for (let y = Math.max(0, row - wanted); y <= Math.min(height - 1, row + wanted); y++) {
    for (let x = Math.max(0, column - wanted); x <= Math.min(width - 1, column + wanted); x++) {
      centre.x = x + 0.5;
      centre.y = y + 0.5;
      let gap = room[y * width + x] as number;
      while (gap > 0 && within(centre, at, gap)) gap--;
      room[y * width + x] = gap;
    }
  }
}

/** Removes the first free cell that keeps its distance, settling for less on a crowded band. Returns its centre. */
export function takeSpot({ terrain, room }: Spacing, free: number[]): Point | undefined {
  const gaps = free.slice(0, CANDIDATES).map((cell) => room[cell] as number);
  const [cell] = free.splice(gaps.indexOf(Math.max(...gaps)), 1);
  return cell === undefined ? undefined : centreOf(terrain, cell);
}
