// From patches to polygons that share their vertices, which is how navcat finds their neighbours.

import { laneStart, type Patch, TILE_LANES, type Tile } from "./patches.ts";

/** More than the lanes across the widest map, so that one number names a corner. */
const STRIDE = 1024;
/** Down the left side, along the bottom, up the right and back along the top. */
const STEPS = [STRIDE, 1, -STRIDE, -1];

interface Outlines {
  /** Three numbers each: x, a height of 0, and y. */
  vertices: number[];
  /** For each patch, its places in `vertices`. */
  polygons: number[][];
}

/** Holds 1 wherever any patch of a map has a corner. */
export function markCorners(tiles: readonly Tile[]): Uint8Array {
  const rows = Math.max(0, ...tiles.map(({ row }) => row + 1));
  const marks = new Uint8Array((rows * TILE_LANES + 1) * STRIDE);
  for (const { patches } of tiles) {
    for (const patch of patches) for (const corner of cornersOf(patch)) marks[corner] = 1;
  }
  return marks;
}

/** Polygons join only along whole edges, so an outline has a vertex wherever a neighbour has a corner. */
export function outlinesOf(patches: readonly Patch[], marks: Uint8Array): Outlines {
  const vertices: number[] = [];
  const places = new Map<number, number>();
  function placeOf(corner: number): number {
    const known = places.get(corner);
    if (known !== undefined) return known;
    vertices.push(laneStart(corner % STRIDE), 0, laneStart(Math.floor(corner / STRIDE)));
    return places.set(corner, places.size).size - 1;
  }
  const polygons = patches.map((patch) => {
    const corners = cornersOf(patch);
    const outline: number[] = [];
    for (let side = 0; side < 4; side++) {
      const end = corners[(side + 1) % 4];
      for (let at = corners[side] as number; at !== end; at += STEPS[side] as number) {
        if (marks[at]) outline.push(placeOf(at));
      }
    }
    // A list that has grown has room to spare, and a large map keeps tens of thousands of these.
    return outline.slice();
  });
  return { vertices, polygons };
}

function cornersOf({ left, top, right, bottom }: Patch): number[] {
  return [top * STRIDE + left, bottom * STRIDE + left, bottom * STRIDE + right, top * STRIDE + right];
}
