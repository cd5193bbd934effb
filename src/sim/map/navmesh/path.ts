import type { Vec3 } from "mathcat";
import { findNodePath, findStraightPath, type QueryFilter } from "navcat";
import { copyPoint, distance, type Point, point, within } from "../../math/vector.ts";
import { type Body, isStraightWalk } from "../mover.ts";
import type { Terrain } from "../terrain.ts";
import type { Ground } from "./ground.ts";
import { joinedTo, nearestJoined, type Spot, sample } from "./sample.ts";

interface Path {
  /** A partial path ends as near to the goal as a body can walk. A failed one has no points. */
  result: "complete" | "partial" | "failed";
  /** The corners and the end, without the start. */
  points: Point[];
  length: number;
}

/** Straightening looks no further ahead than this, so that its cost stays in step with the path's length. */
const CORNERS_AHEAD = 6;
/** No place where a body fits is further than this from the mesh. */
const MESH_MARGIN = 0.5;

/** A goal in a wall stands for the nearest ground. With none within the widest sample, the search fails. */
export function findPath(ground: Ground, body: Body, goal: Point): Path {
  const from = sample(ground, body);
  const to = sample(ground, goal);
  if (!from || !to) return { result: "failed", points: [], length: 0 };

  const joined = joinedTo(ground, from);
  // Knowing this beforehand spares a search of everything that can be reached.
  const complete = joined.passFilter(to.polygon, ground.navmesh.mesh);
  const end = complete ? to : (nearestJoined(ground, joined, goal) ?? from);
  const corners = cornersBetween(ground, from, end, joined);
  // The mesh is cut for the widest body. A slimmer one can go on to a goal that lies closer to a wall.
  const arrived = { x: to.x, y: to.y, radius: body.radius };
  if (complete && within(to, goal, MESH_MARGIN) && isStraightWalk(ground.terrain, arrived, goal)) {
    corners.push(point(goal.x, goal.y));
  }
  const points = straighten(ground.terrain, body, corners);
  const length = points.reduce((sum, corner, i) => sum + distance(points[i - 1] ?? body, corner), 0);
  return { result: complete ? "complete" : "partial", points, length };
}

/** Whether `findPath` would give a complete path. It searches nothing. */
export function canReach(ground: Ground, start: Point, goal: Point): boolean {
  const from = sample(ground, start);
  const to = sample(ground, goal);
  return !!from && !!to && joinedTo(ground, from).passFilter(to.polygon, ground.navmesh.mesh);
}

function cornersBetween({ navmesh: { mesh } }: Ground, from: Spot, to: Spot, filter: QueryFilter): Point[] {
  const start: Vec3 = [from.x, 0, from.y];
  const finish: Vec3 = [to.x, 0, to.y];
  const corridor = findNodePath(mesh, from.polygon, to.polygon, start, finish, filter);
  const { path } = findStraightPath(mesh, start, finish, corridor.path);
  return path.map(({ position }) => point(position[0], position[2]));
}

/** The search picks polygons by rough distances, which can leave a bend in open ground. */
function straighten(terrain: Terrain, body: Body, corners: Point[]): Point[] {
  const walker = { x: body.x, y: body.y, radius: body.radius };
  const kept: Point[] = [];
  for (let next = 0; next < corners.length; next++) {
    let far = Math.min(next + CORNERS_AHEAD, corners.length - 1);
    while (far > next && !isStraightWalk(terrain, walker, corners[far] as Point)) far--;
    kept.push(corners[far] as Point);
    copyPoint(walker, corners[far] as Point);
    next = far;
  }
  return kept;
}
