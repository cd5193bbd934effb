// What a bake gives. These stand apart from navcat, whose types must not reach a user's compiler.

import type { Content } from "../content/schema/content.ts";

/** Content as a build hands it to the host. */
export interface BuiltContent extends Content {
  navmeshes?: BakedMeshes;
}

/** A land's walkable polygons, as plain data that a build writes out as JSON. */
export type BakedMesh = BakedTile[];

/** By `meshKey`. */
export type BakedMeshes = Readonly<Record<string, BakedMesh>>;

export interface BakedTile {
  column: number;
  row: number;
  /** Three numbers each: x, a height of 0, and y. */
  vertices: number[];
  polygons: [vertices: number[], neighbours: number[]][];
}
