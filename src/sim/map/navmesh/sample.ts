import {
  ANY_QUERY_FILTER,
  createFindNearestPolyResult,
  findNearestPoly,
  type NodeRef,
  type QueryFilter,
} from "navcat";
import { type Point, point, within } from "../../math/vector.ts";
import type { Ground } from "./ground.ts";
import { isOpen, regionOf, regionsJoinedTo } from "./regions.ts";

/** A point of the mesh. */
export interface Spot extends Point {
  polygon: NodeRef;
}

/** How far from a point the mesh is looked for, before giving up. */
const SAMPLE_RADII = [2, 8, 32];
/** The last of these spans the largest map from anywhere that can be sampled. */
const REGION_RADII = [...SAMPLE_RADII, 128, 512];

/** The nearest point that any body can stand on, if there is one within the widest sample. */
export function nearestGround(ground: Ground, at: Point): Point | undefined {
  const spot = sample(ground, at);
  return spot && point(spot.x, spot.y);
}

export function sample(ground: Ground, at: Point): Spot | undefined {
  const {
    terrain,
    navmesh: { regions },
  } = ground;
  return widen(
    ground,
    at,
    SAMPLE_RADII,
    filterOf((polygon) => isOpen(regions, terrain, regionOf(regions, polygon))),
  );
}

/** Passes the polygons that can be walked to from `start`, as the doors stand. */
export function joinedTo({ terrain, navmesh: { regions } }: Ground, start: Spot): QueryFilter {
  const joined = regionsJoinedTo(regions, terrain, regionOf(regions, start.polygon));
  return filterOf((polygon) => joined.has(regionOf(regions, polygon)));
}

/** Of all that `joinedTo` passes, the point nearest to `goal`. */
export function nearestJoined(ground: Ground, joined: QueryFilter, goal: Point): Spot | undefined {
  return widen(ground, goal, REGION_RADII, joined);
}

function filterOf(passFilter: (polygon: NodeRef) => boolean): QueryFilter {
  return { ...ANY_QUERY_FILTER, passFilter };
}

function widen(ground: Ground, at: Point, radii: number[], filter: QueryFilter): Spot | undefined {
  const { width, height } = ground.terrain;
  const nearest = createFindNearestPolyResult();
  for (const radius of radii) {
    // navcat counts through the tiles around a point, which never ends where adding 1 changes nothing.
    if (at.x < -radius || at.y < -radius || at.x > width + radius || at.y > height + radius) continue;
    findNearestPoly(nearest, ground.navmesh.mesh, [at.x, 0, at.y], [radius, 1, radius], filter);
    const spot = { x: nearest.position[0], y: nearest.position[2], polygon: nearest.nodeRef };
    // The search is a square, and what lies in its corner may be further than something just outside it.
    if (nearest.success && within(at, spot, radius)) return spot;
  }
  return undefined;
}
