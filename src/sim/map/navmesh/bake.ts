// A map is already a grid, so its polygons are cut from the cells and navcat joins them up. Voxelising
// it first would round the walls off, and close the corridors that are one cell wide.

import type { Doorway } from "../doorways.ts";
import type { Terrain } from "../terrain.ts";
import type { BakedMesh } from "./baked.ts";
import { packTile } from "./packing.ts";
import { doorCellsOf, patchesOf, TILE_LANES } from "./patches.ts";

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
      if (patches.length > 0) tiles.push(packTile({ column, row, patches }));
    }
  }
  return tiles;
}
