// dist/content.json: the content, and beside it the work that a build has done for the worker.

import { type Doorway, doorwayOf } from "../sim/map/doorways.ts";
import { bakeMesh } from "../sim/map/navmesh/bake.ts";
import type { BakedMeshes } from "../sim/map/navmesh/baked.ts";
import { meshKey } from "../sim/map/navmesh/mesh.ts";
import { compileTerrain } from "../sim/map/terrain.ts";
import { type BuildNotes, sealOf } from "./build-notes.ts";
import { landStamp } from "./checks/land.ts";
import { compileObjects, walkableRows } from "./compile/areas.ts";
import { examine } from "./examine.ts";
import type { AreaContent } from "./schema/area.ts";
import type { Content } from "./schema/content.ts";

/** Content as a build hands it to the host. */
export interface BuiltContent extends Content {
  navmeshes?: BakedMeshes;
}

export type Build = Content & BuildNotes;

/** Takes content that has passed its checks. Its lands are not walked again. */
export function buildContent(content: Content, gameHash?: string): Build {
  const passedLands = Object.values(content.lands).map((land) => landStamp(content, land));
  // The seal vouches for just what the worker will read: the content as JSON, with every default written out.
  const { content: checked, analysis } = examine(JSON.parse(JSON.stringify(content)), passedLands);
  return { ...withNavmeshes(checked), passedLands, gameHash, seal: sealOf(checked), analysis };
}

/** Bakes every area and land, so that no tick has to. */
export function withNavmeshes<Grounds extends Pick<Content, "home" | "areas" | "lands">>(
  content: Grounds,
): Grounds & { navmeshes: BakedMeshes } {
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
