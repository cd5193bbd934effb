import type { Doorway } from "../doorways.ts";
import { compileTerrain, type Terrain } from "../terrain.ts";
import { bakeMesh } from "./bake.ts";
import type { BakedMesh, BakedMeshes } from "./baked.ts";
import { type Mesh, meshKey, openMesh } from "./mesh.ts";
import { doorCellsOf } from "./patches.ts";
import { type Regions, regionsOf } from "./regions.ts";

/** A map, ready to be searched. Searching never changes it. */
export interface Ground {
  /** One world's own, with its doors as they stand. */
  readonly terrain: Terrain;
  readonly navmesh: Navmesh;
}

/** It is the same whichever doors are shut, so worlds can share it. */
interface Navmesh {
  readonly mesh: Mesh;
  readonly regions: Regions;
}

interface MappedArea {
  readonly rows: readonly string[];
  readonly terrain: Terrain;
  readonly doors: readonly { readonly doorway: Doorway }[];
}

type Weak = Pick<WeakRef<Navmesh>, "deref">;

/** An open mesh of a large map takes megabytes, so it lasts only while some world has that map. */
const held = new WeakMap<Terrain, Ground>();
/** By a map's rows and then by `meshKey`, so that all worlds that have the same map and doorways share one. */
const shared = new WeakMap<readonly string[], Map<string, Weak>>();

/** The first call for a map opens its mesh, and bakes it if no build has. Later calls cost a look-up. */
export function groundOf(area: MappedArea, baked: BakedMeshes): Ground {
  let ground = held.get(area.terrain);
  if (!ground) {
    ground = { terrain: area.terrain, navmesh: sharedNavmesh(area, baked) };
    held.set(area.terrain, ground);
  }
  return ground;
}

function sharedNavmesh({ rows, terrain, doors }: MappedArea, baked: BakedMeshes): Navmesh {
  const doorways = doors.map(({ doorway }) => doorway);
  const key = meshKey(rows, doorways);
  const known = shared.get(rows) ?? new Map<string, Weak>();
  const navmesh =
    known.get(key)?.deref() ??
    openGround(terrain, baked[key] ?? bakeMesh(compileTerrain(rows), doorways), doorways).navmesh;
  shared.set(rows, known.set(key, weakly(navmesh)));
  return navmesh;
}

/** A worker whose compatibility date is before 2025-05-05 has no `WeakRef`, and so keeps each mesh that it opens. */
function weakly(navmesh: Navmesh): Weak {
  return typeof WeakRef === "undefined" ? { deref: () => navmesh } : new WeakRef(navmesh);
}

/** `doorways` are those that the mesh was baked with. */
export function openGround(terrain: Terrain, baked: BakedMesh, doorways: readonly Doorway[] = []): Ground {
  const regions = regionsOf(terrain, doorCellsOf(terrain, doorways));
  return { terrain, navmesh: { mesh: openMesh(terrain, baked), regions } };
}
