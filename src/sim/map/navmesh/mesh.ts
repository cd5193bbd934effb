import type { Box3 } from "mathcat";
import {
  addTile,
  buildTile,
  createNavMesh,
  type NavMesh,
  polygonsToNavMeshTilePolys,
  polysToTileDetailMesh,
} from "navcat";
import { hashText } from "../../math/hash.ts";
import type { Doorway } from "../doorways.ts";
import type { BakedMesh } from "./baked.ts";
import { markCorners, outlinesOf } from "./outlines.ts";
import { unpackTile } from "./packing.ts";
import { laneStart, type Patch, TILE_LANES } from "./patches.ts";

/** A mesh is filed under the cells that it was baked from, so an edited map can never get a stale one. */
export function meshKey(rows: readonly string[], doorways: readonly Doorway[] = []): string {
  return hashText([...rows, ...doorways].join("\n"));
}

function boundsOf(column: number, row: number): Box3 {
  const edge = (tile: number): number => laneStart(tile * TILE_LANES);
  return [edge(column), -1, edge(row), edge(column + 1), 1, edge(row + 1)];
}

/** Unpacks a baked mesh, and indexes it for searching. `patches` has each polygon's, by node index. */
export function openMesh(baked: BakedMesh): { mesh: NavMesh; patches: Patch[] } {
  const byNode: Patch[] = [];
  const mesh = createNavMesh();
  mesh.origin = [laneStart(0), 0, laneStart(0)];
  mesh.tileWidth = TILE_LANES / 2;
  mesh.tileHeight = TILE_LANES / 2;
  const tiles = baked.map(unpackTile);
  const corners = markCorners(tiles);
  for (const { column, row, patches } of tiles) {
    const bounds = boundsOf(column, row);
    const { vertices, polygons } = outlinesOf(patches, corners);
    const unjoined = polygons.map((outline) => ({ vertices: outline, flags: 1, area: 0 }));
    const { polys } = polygonsToNavMeshTilePolys(unjoined, vertices, 1, bounds);
    const tile = buildTile({
      ...polysToTileDetailMesh(polys),
      bounds,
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
    for (const [polygon, node] of tile.polyNodes.entries()) byNode[node] = patches[polygon] as Patch;
  }
  return { mesh, patches: byNode };
}
