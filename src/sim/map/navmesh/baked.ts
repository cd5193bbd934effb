/** A map's walkable polygons, as a build writes them out: one string for each tile. `packing.ts` has the layout. */
export type BakedMesh = string[];

/** By `meshKey`. */
export type BakedMeshes = Readonly<Record<string, BakedMesh>>;
