// A land is already a grid, so its polygons are cut from the cells and navcat joins them up. Voxelising
// it first would round the walls off, and close the corridors that are one cell wide.

import { polygonsToNavMeshTilePolys } from "navcat";
import type { Content } from "../content/schema/content.ts";
import { compileTerrain, type Terrain } from "../land/terrain.ts";
import type { BakedMesh, BakedTile, BuiltContent } from "./baked.ts";
import { boundsOf, meshKey, TILE_LANES } from "./mesh.ts";
import { laneStart, type Patch, patchesOf } from "./patches.ts";

/** More than the lanes across the widest land, so that one number names a corner. */
const STRIDE = 1024;

/** Bakes home and every land, so that no tick has to. */
export function withNavmeshes(content: Content): BuiltContent {
  const islands = [content.home, ...Object.values(content.lands)];
  const entries = islands.map(({ rows }) => [meshKey(rows), bakeMesh(compileTerrain(rows))]);
  return { ...content, navmeshes: Object.fromEntries(entries) };
}

export function bakeMesh(terrain: Terrain): BakedMesh {
  const tiles: { column: number; row: number; patches: Patch[] }[] = [];
  for (let row = 0; row * TILE_LANES < terrain.height * 2; row++) {
    for (let column = 0; column * TILE_LANES < terrain.width * 2; column++) {
      const left = column * TILE_LANES;
      const top = row * TILE_LANES;
      const patches = patchesOf(terrain, { left, top, right: left + TILE_LANES, bottom: top + TILE_LANES });
      if (patches.length > 0) tiles.push({ column, row, patches });
    }
  }
  const corners = new Set(tiles.flatMap(({ patches }) => patches.flatMap(cornersOf)));
  return tiles.map(({ column, row, patches }) => bakeTile(column, row, patches, corners));
}

function cornersOf({ left, top, right, bottom }: Patch): number[] {
  return [top * STRIDE + left, bottom * STRIDE + left, bottom * STRIDE + right, top * STRIDE + right];
}

function bakeTile(column: number, row: number, patches: Patch[], corners: Set<number>): BakedTile {
  const vertices: number[] = [];
  const indices = new Map<number, number>();
  const indexOf = (corner: number): number => {
    if (!indices.has(corner)) {
      indices.set(corner, indices.size);
      vertices.push(laneStart(corner % STRIDE), 0, laneStart(Math.floor(corner / STRIDE)));
    }
    return indices.get(corner) as number;
  };
  const polygons = patches.map((patch) => ({
    vertices: outline(patch, corners).map(indexOf),
    flags: 1,
    area: 0,
  }));
  const { polys } = polygonsToNavMeshTilePolys(polygons, vertices, 1, boundsOf(column, row));
  return { column, row, vertices, polygons: polys.map((poly) => [poly.vertices, poly.neis]) };
}

/** Polygons join only along whole edges, so an outline has a vertex wherever a neighbour has a corner. */
function outline(patch: Patch, corners: Set<number>): number[] {
  const own = cornersOf(patch);
  return [STRIDE, 1, -STRIDE, -1].flatMap((step, side) => {
    const found: number[] = [];
    for (let at = own[side] as number; at !== own[(side + 1) % 4]; at += step) {
      if (corners.has(at)) found.push(at);
    }
    return found;
  });
}
