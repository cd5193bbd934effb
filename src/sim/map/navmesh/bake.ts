// A map is already a grid, so its polygons are cut from the cells. Voxelising
// it first would round the walls off, and close the corridors that are one cell wide.

import type { Doorway } from "../doorways.ts";
import type { Terrain } from "../terrain.ts";
import type { BakedMesh } from "./baked.ts";
import { packTile } from "./packing.ts";
import { doorCellsOf, laneStart, type Patch, patchesOf, TILE_LANES } from "./patches.ts";

/** `terrain` has every door open. */
export function bakeMesh(terrain: Terrain, doorways: readonly Doorway[] = []): BakedMesh {
  const doors = doorCellsOf(terrain, doorways);
  const tiles: BakedMesh = [];
  for (let row = 0; row * TILE_LANES < terrain.height * 2; row++) {
    for (let column = 0; column * TILE_LANES < terrain.width * 2; column++) {
      const left = column * TILE_LANES;
      const top = row * TILE_LANES;
      const patches = patchesOf(
        terrain,
        { left, top, right: left + TILE_LANES, bottom: top + TILE_LANES },
        doors,
      );
      if (patches.length > 0) tiles.push(packTile({ column, row, patches: inTreeOrder(patches) }));
    }
  }
  return tiles;
}

/**
 * As the leaves of a k-d tree. Of two polygons that are equally near to a point the first is taken, so replays
 * depend on this order.
 */
function inTreeOrder(patches: Patch[]): Patch[] {
  if (patches.length < 2) return patches;
  let { left, top, right, bottom } = patches[0] as Patch;
  for (const patch of patches) {
    left = Math.min(left, patch.left);
    top = Math.min(top, patch.top);
    right = Math.max(right, patch.right);
    bottom = Math.max(bottom, patch.bottom);
  }
  const isTall = laneStart(bottom) - laneStart(top) > laneStart(right) - laneStart(left);
  patches.sort(isTall ? (a, b) => a.top - b.top : (a, b) => a.left - b.left);
  const half = patches.length >> 1;
  return inTreeOrder(patches.slice(0, half)).concat(inTreeOrder(patches.slice(half)));
}
