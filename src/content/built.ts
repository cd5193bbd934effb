// dist/content.json: the content, and beside it the work that a build has done for the worker.

import { type Doorway, doorwayOf } from "../sim/map/doorways.ts";
import { bakeMesh } from "../sim/map/navmesh/bake.ts";
import type { BakedMeshes } from "../sim/map/navmesh/baked.ts";
import { meshKey } from "../sim/map/navmesh/mesh.ts";
import { compileTerrain } from "../sim/map/terrain.ts";
import { landStamp } from "./checks/land.ts";
import { compileObjects, walkableRows } from "./compile/areas.ts";
import type { AreaContent } from "./schema/area.ts";
import type { Content } from "./schema/content.ts";

/** Content as a build hands it to the host. */
export interface BuiltContent extends Content {
  navmeshes?: BakedMeshes;
}

interface BuildNotes {
  navmeshes?: BakedMeshes;
  /** The stamp of each land as it was checked. A worker has a second to start, and no time to walk them all. */
  passedLands?: string[];
  gameHash?: string;
}

export type Build = Content & BuildNotes;

/** Takes content that has passed its checks. */
export function buildContent(content: Content, gameHash?: string): Build {
  const passedLands = Object.values(content.lands).map((land) => landStamp(content, land));
  return { ...withNavmeshes(content), passedLands, gameHash };
}

/** Bakes every area and land, so that no tick has to. */
export function withNavmeshes(content: Content): BuiltContent {
  const grounds = [content.home ?? [], Object.values(content.areas), Object.values(content.lands)].flat();
  const entries = grounds
    .map(planOf)
    .map(([rows, doorways]) => [meshKey(rows, doorways), bakeMesh(compileTerrain(rows), doorways)]);
  return { ...content, navmeshes: Object.fromEntries(entries) };
}

/** Where `navmeshes` has the mesh of an area, home or a land. */
export function meshKeyOf(ground: Pick<AreaContent, "rows" | "objects">): string {
  return meshKey(...planOf(ground));
}

function planOf(
  ground: Pick<AreaContent, "rows" | "objects">,
): [rows: readonly string[], doorways: Doorway[]] {
  const rows = walkableRows(ground);
  const doors = compileObjects(ground).filter((object) => object.kind === "door");
  return [rows, doors.map(({ rect }) => doorwayOf(rows, rect))];
}

/** Splits the notes from the content, which is still to be checked. Content that was never built has none. */
export function partsOfBuild(build: unknown): BuildNotes & { source: unknown } {
  const { navmeshes, passedLands, gameHash, ...source } = build as Build;
  // A build without stamps is Tidehost 0.1's, whose meshes have another form. They are baked anew on demand.
  return { source, navmeshes: passedLands && navmeshes, passedLands, gameHash };
}
