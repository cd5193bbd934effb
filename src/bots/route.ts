// Pathfinding: a breadth-first flood fill over the grid, then string pulling wherever the body fits.

import type { ClientView } from "../client/client-view.ts";
import { circleCast } from "../sim/map/mover.ts";
import { centreOf, type Terrain } from "../sim/map/terrain.ts";
import { stepsFrom, UNREACHABLE } from "../sim/map/walking-distance.ts";
import { directionOf } from "../sim/math/angle.ts";
import { distance, type Point, point, pointAlong, within } from "../sim/math/vector.ts";

/** How many cells of the route ahead a pilot looks at for a short cut. */
const LOOK_AHEAD = 6;
/** Enough for a full party and its goals. */
const KEPT_FLOODS = 48;

/** The directions that a pilot tries, when it looks for the best way to step. */
export const COMPASS: readonly Point[] = Array.from({ length: 16 }, (_, place) => directionOf(place / 16));

const floods = new WeakMap<Terrain, Map<number, Int32Array>>();

/** The cells to walk from `origin` to `at`, or infinity if there is no way. Each origin's cell costs a flood. */
export function stepsBetween(terrain: Terrain, origin: Point, at: Point): number {
  const steps = floodFrom(terrain, origin)[cellOf(terrain, at)] ?? UNREACHABLE;
  return steps === UNREACHABLE ? Number.POSITIVE_INFINITY : steps;
}

/** The point to walk straight at, on the way to `goal`. */
export function waypoint(clientView: ClientView, goal: Point): Point {
  const { me, layout } = clientView;
  if (within(me, goal, LOOK_AHEAD) && isClear(clientView, goal)) return goal;
  const route = routeBack(layout.terrain, me, goal).slice(-LOOK_AHEAD);
  return route.find((at) => isClear(clientView, at)) ?? route[route.length - 1] ?? goal;
}

/** Whether the pilot's body could walk straight there. */
export function isClear({ rules, me, layout }: ClientView, to: Point): boolean {
  const body = { x: me.x, y: me.y, radius: rules.content.movement.radius };
  return circleCast(layout.terrain, body, point(to.x, to.y));
}

/** Where the pilot would end if it walked `way` this many times over, or a wall stopped it. */
export function walkedTo({ rules, me, layout }: ClientView, way: Point, times: number): Point {
  const end = point();
  pointAlong(end, me, way, times);
  circleCast(layout.terrain, { x: me.x, y: me.y, radius: rules.content.movement.radius }, end);
  return end;
}

/** The centres of a shortest route's cells, from the goal's back to the one beside the start. */
function routeBack(terrain: Terrain, start: Point, goal: Point): Point[] {
  const steps = floodFrom(terrain, start);
  const { width } = terrain;
  const route: Point[] = [];
  let cell = cellOf(terrain, goal);
  for (let left = steps[cell] ?? 0; left > 0; left--) {
    const here = centreOf(terrain, cell);
    route.push(here);
    const column = cell % width;
    const across = [column > 0 ? cell - 1 : cell, column < width - 1 ? cell + 1 : cell];
    const along = [cell - width, cell + width];
    // Step along the axis with the longer gap first. That makes a staircase, which `waypoint` can cut to a
    // diagonal.
    const isWider = Math.abs(here.x - start.x) > Math.abs(here.y - start.y);
    const choices = isWider ? across.concat(along) : along.concat(across);
    cell = choices.find((next) => steps[next] === left - 1) ?? cell;
  }
  return route;
}

function floodFrom(terrain: Terrain, origin: Point): Int32Array {
  const kept = floods.get(terrain) ?? new Map<number, Int32Array>();
  const cell = cellOf(terrain, origin);
  const known = kept.get(cell);
  if (known) return known;
  if (kept.size >= KEPT_FLOODS) kept.clear();
  const steps = stepsFrom(terrain, origin);
  floods.set(terrain, kept.set(cell, steps));
  return steps;
}

function cellOf({ width }: Terrain, at: Point): number {
  return Math.floor(at.y) * width + Math.floor(at.x);
}

/** Of those that can be walked to from `origin`, the one that is the shortest walk away. */
export function nearestOnFoot<Place extends Point>(
  terrain: Terrain,
  origin: Point,
  places: readonly Place[],
): Place | undefined {
  let nearest: Place | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const place of places) {
    // Add the straight distance to break ties, since steps are whole numbers and change only at a cell's edge.
    const length = stepsBetween(terrain, origin, place) + distance(origin, place);
    if (length >= least) continue;
    nearest = place;
    least = length;
  }
  return nearest;
}
