import type { Box3 } from "mathcat";
import { addTile, buildTile, createNavMesh, type NavMesh, polysToTileDetailMesh } from "navcat";
import { hashText } from "../math/hash.ts";
import type { BakedMesh } from "./baked.ts";
import { laneStart } from "./patches.ts";

/** 64 cells. navcat numbers a tile's polygons in 15 bits, which no tile of this size can fill. */
export const TILE_LANES = 128;

/** A mesh is filed under the cells that it was baked from, so an edited land can never get a stale one. */
export function meshKey(rows: readonly string[]): string {
  return hashText(rows.join("\n"));
}

export function boundsOf(column: number, row: number): Box3 {
  const edge = (tile: number): number => laneStart(tile * TILE_LANES);
  return [edge(column), -1, edge(row), edge(column + 1), 1, edge(row + 1)];
}

/** Indexes a baked mesh for searching. */
export function openMesh(baked: BakedMesh): NavMesh {
  const mesh = createNavMesh();
  mesh.origin = [laneStart(0), 0, laneStart(0)];
  mesh.tileWidth = TILE_LANES / 2;
  mesh.tileHeight = TILE_LANES / 2;
  for (const { column, row, vertices, polygons } of baked) {
    const polys = polygons.map(([corners, neis]) => ({ vertices: corners, neis, flags: 1, area: 0 }));
    const tile = buildTile({
      ...polysToTileDetailMesh(polys),
      bounds: boundsOf(column, row),
      vertices,
      polys,
      tileX: column,
      tileY: row,
      tileLayer: 0,
      cellSize: 1 / 8,
      cellHeight: 1 / 8,
      walkableHeight: 1,
      walkableRadius: 0,
      walkableClimb: 0.5,
    });
    addTile(mesh, tile);
  }
  return mesh;
}
