// What a bake gives. These stand apart from navcat, whose types must not reach a user's compiler.

import type { Content } from "../../content/schema/content.ts";

/** Content as a build hands it to the host. */
export interface BuiltContent extends Content {
  navmeshes?: BakedMeshes;
}

/** A land's walkable polygons, as a build writes them out: one string for each tile. `packing.ts` has the layout. */
export type BakedMesh = string[];

/** By `meshKey`. */
export type BakedMeshes = Readonly<Record<string, BakedMesh>>;
