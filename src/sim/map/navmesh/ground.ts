import type { NavMesh } from "navcat";
import type { Terrain } from "../terrain.ts";
import { bakeMesh } from "./bake.ts";
import type { BakedMesh, BakedMeshes } from "./baked.ts";
import { meshKey, openMesh } from "./mesh.ts";

/** A map, ready to be searched. Searching never changes it. */
export interface Ground {
  readonly terrain: Terrain;
  readonly mesh: NavMesh;
  /** By navcat's node index. A body can walk between two polygons exactly when their regions are equal. */
  readonly regions: Int32Array;
}

const NO_REGION = -1;

/** An open mesh of a large map takes many megabytes, so it lasts only while some world has that map. */
const held = new WeakMap<Terrain, Ground>();
/** By a map's rows, so that all worlds that have the same map share one. */
const shared = new WeakMap<readonly string[], Pick<WeakRef<Ground>, "deref">>();

/** The first call for a map opens its mesh, and bakes it if no build has. Later calls cost a look-up. */
export function groundOf(
  { rows, terrain }: { rows: readonly string[]; terrain: Terrain },
  baked: BakedMeshes,
): Ground {
  let ground = held.get(terrain);
  if (!ground) {
    ground = shared.get(rows)?.deref() ?? openGround(terrain, baked[meshKey(rows)] ?? bakeMesh(terrain));
    held.set(terrain, ground);
    shared.set(rows, weakly(ground));
  }
  return ground;
}

/** A worker whose compatibility date is before 2025-05-05 has no `WeakRef`, and so keeps each mesh that it opens. */
function weakly(ground: Ground): Pick<WeakRef<Ground>, "deref"> {
  return typeof WeakRef === "undefined" ? { deref: () => ground } : new WeakRef(ground);
}

export function openGround(terrain: Terrain, baked: BakedMesh): Ground {
  const mesh = openMesh(baked);
  return { terrain, mesh, regions: regionsOf(mesh) };
}

function regionsOf({ nodes, links }: NavMesh): Int32Array {
  const regions = new Int32Array(nodes.length).fill(NO_REGION);
  for (let first = 0; first < nodes.length; first++) {
    if (regions[first] !== NO_REGION) continue;
    regions[first] = first;
    const queue = [first];
    for (const node of queue) {
      for (const link of nodes[node]?.links ?? []) {
        const next = links[link]?.toNodeIndex ?? first;
        if (regions[next] !== NO_REGION) continue;
        regions[next] = first;
        queue.push(next);
      }
    }
  }
  return regions;
}
