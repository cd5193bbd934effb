// The point of the mesh that is nearest to any other.

import { copyPoint, EDGE, FRACTION, type Point, point, within } from "../../math/vector.ts";
import { BLOCKED, cellAt } from "../terrain.ts";
import type { Ground } from "./ground.ts";
import {
  cornerOf,
  type Mesh,
  NO_POLYGON,
  newOutline,
  patchOf,
  polygonAt,
  tileOfLane,
  traceOutline,
} from "./mesh.ts";
import { isFree, laneStart } from "./patches.ts";
import type { Work } from "./work.ts";

export interface Spot {
  readonly at: Point;
  polygon: number;
  region: number;
  /** The square of its distance from the point that was sampled. */
  squared: number;
}

/** How far from a point the mesh is looked for, before giving up. */
const SAMPLE_RADIUS = 32;
/** This spans the largest map from anywhere that can be sampled. */
const REGION_RADIUS = 512;
/** Looking at this many cells takes about as long as a unit of work. */
const CELLS_PER_WORK = 16;

const outline = newOutline();
const candidate = newSpot();
const start = point(FRACTION, FRACTION);
const end = point(FRACTION, FRACTION);

export function newSpot(): Spot {
  return { at: point(FRACTION, FRACTION), polygon: NO_POLYGON, region: 0, squared: FRACTION };
}

/** The nearest point that any body can stand on, if there is one within the widest sample. */
export function nearestGround(ground: Ground, at: Point): Point | undefined {
  const spot = newSpot();
  return sample(spot, ground, at) ? spot.at : undefined;
}

/** Writes the nearest point of the mesh, or of the given regions however far they are. False if there is none. */
export function sample(
  out: Spot,
  ground: Ground,
  at: Point,
  work?: Work,
  among?: ReadonlySet<number>,
): boolean {
  const { width, height } = ground.terrain;
  const radius = among ? REGION_RADIUS : SAMPLE_RADIUS;
  if (!(at.x >= -radius && at.y >= -radius && at.x <= width + radius && at.y <= height + radius))
    return false;
  const column = Math.floor(at.x) | 0;
  const row = Math.floor(at.y) | 0;
  out.polygon = NO_POLYGON;
  out.squared = 2 * radius * radius;
  let cells = 0;
  // Square rings of cells, until a whole ring is further away than the best so far. A point that is on the mesh is
  // on a polygon of its own cell.
  for (let ring = 0; ring <= radius + 1 && out.squared > 0; ring++) {
    if (ring > 0 && (ring - 1) * (ring - 1) > out.squared) break;
    for (let y = Math.max(0, row - ring); y <= Math.min(height - 1, row + ring); y++) {
      const isWhole = Math.abs(y - row) === ring;
      const last = isWhole ? Math.min(width - 1, column + ring) : column + ring;
      for (
        let x = isWhole ? Math.max(0, column - ring) : column - ring;
        x <= last;
        x += isWhole ? 1 : 2 * ring
      ) {
        cells++;
        sampleCell(out, ground, at, x, y, among);
      }
    }
  }
  if (work) work.done += 1 + ((cells / CELLS_PER_WORK) | 0);
  return out.polygon !== NO_POLYGON && within(at, out.at, radius);
}

function sampleCell(
  best: Spot,
  ground: Ground,
  at: Point,
  column: number,
  row: number,
  among?: ReadonlySet<number>,
): void {
  const { terrain, navmesh } = ground;
  if (cellAt(terrain, column, row) === BLOCKED) return;
  const region = navmesh.regions.ofCell[row * terrain.width + column] as number;
  if (among && !among.has(region)) return;
  const awayX = Math.max(0, column - at.x, at.x - column - 1);
  const awayY = Math.max(0, row - at.y, at.y - row - 1);
  if (awayX * awayX + awayY * awayY > best.squared + EDGE) return;
  for (let y = 2 * row; y <= 2 * row + 2; y++) {
    for (let x = 2 * column; x <= 2 * column + 2; x++) {
      const polygon = polygonAt(navmesh.mesh, x, y);
      if (polygon === NO_POLYGON || polygon === best.polygon || !isFree(terrain, x, y)) continue;
      if (!approach(candidate, navmesh.mesh, polygon, at, best) || !isBetter(navmesh.mesh, candidate, best))
        continue;
      copyPoint(best.at, candidate.at);
      best.polygon = polygon;
      best.region = region;
      best.squared = candidate.squared;
    }
  }
}

/** Writes a polygon's nearest point, unless it is plainly further than `best`. */
function approach(out: Spot, mesh: Mesh, polygon: number, at: Point, best: Spot): boolean {
  const patch = patchOf(mesh, polygon);
  const awayX = Math.max(0, laneStart(patch.left) - at.x, at.x - laneStart(patch.right));
  const awayY = Math.max(0, laneStart(patch.top) - at.y, at.y - laneStart(patch.bottom));
  if (awayX * awayX + awayY * awayY > best.squared + EDGE) return false;
  out.polygon = polygon;
  out.squared = 0;
  copyPoint(out.at, at);
  if (awayX === 0 && awayY === 0) return true;
  // Clamping to the rectangle would round differently from this, and replays hold every bit of a position.
  traceOutline(outline, mesh, patch);
  for (let edge = 0; edge < outline.count; edge++) {
    cornerOf(start, outline, edge);
    cornerOf(end, outline, edge + 1);
    const dx = end.x - start.x;
    const dy = end.y - start.y;
    const along = (dx * (at.x - start.x) + dy * (at.y - start.y)) / (dx * dx + dy * dy);
    const share = Math.min(1, Math.max(0, along));
    const x = start.x + share * dx;
    const y = start.y + share * dy;
    const squared = (x - at.x) * (x - at.x) + (y - at.y) * (y - at.y);
    if (edge > 0 && squared >= out.squared) continue;
    out.squared = squared;
    out.at.x = x;
    out.at.y = y;
  }
  return true;
}

/** A tie goes by the tiles' columns, then by their rows, and then by the order of the bake. */
function isBetter(mesh: Mesh, spot: Spot, best: Spot): boolean {
  if (spot.squared !== best.squared || best.polygon === NO_POLYGON) return spot.squared < best.squared;
  const a = patchOf(mesh, spot.polygon);
  const b = patchOf(mesh, best.polygon);
  const byTile = tileOfLane(a.left) - tileOfLane(b.left) || tileOfLane(a.top) - tileOfLane(b.top);
  return (byTile || spot.polygon - best.polygon) < 0;
}
