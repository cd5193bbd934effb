// What a projectile meets in one tick of its flight. Its line is cast against the walls, and each body is taken to
// have gone evenly from where it began the tick to where it is now. So nothing is skipped, however fast either goes.
//
// Every distance is kept in the `Sweep`, since one that was passed or returned would be boxed.

import { type Entity, isStanding } from "../core/entity.ts";
import { holds } from "../core/pool.ts";
import type { Projectile } from "../core/projectile.ts";
import { queryHash, type SpatialHash } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { clipRay, hasLineOfSight, type Ray } from "../map/line-of-sight.ts";
import type { Body } from "../map/mover.ts";
import { TICK_SECS } from "../math/time.ts";
import { copyPoint, EDGE, FRACTION, point } from "../math/vector.ts";
import { isFitFor } from "./hit.ts";

/** A long line is searched a piece at a time, so that only the bodies beside it are looked at. */
const PIECE = 4;
/** At how many points of an overlap a body that is behind a wall is looked for again. */
const PEEKS = 8;

/** The ray is the part of the line that is flown in this tick. Each other distance is measured along it. */
export interface Sweep extends Ray {
  /** How far it would go in a whole tick. */
  stride: number;
  /** A wall or its range ends it in this tick. */
  isLast: boolean;
  /** The piece that has been searched, and how many of the hash's `found` it may yet meet there. */
  pieceStart: number;
  pieceEnd: number;
  candidates: number;
  /** From where to where in that piece it overlaps the body that is being tried. */
  touchStart: number;
  touchEnd: number;
}

export function newSweep(): Sweep {
  return {
    from: point(FRACTION, FRACTION),
    direction: point(FRACTION, FRACTION),
    length: FRACTION,
    stride: FRACTION,
    isLast: false,
    pieceStart: FRACTION,
    pieceEnd: FRACTION,
    candidates: 0,
    touchStart: FRACTION,
    touchEnd: FRACTION,
  };
}

const circle: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const projectileAt = point();
const bodyAt = point();

export function beginSweep(sweep: Sweep, world: World, projectile: Projectile): void {
  const { ability, from, direction } = projectile;
  const age = world.tick - projectile.firedTick;
  sweep.stride = ability.speed * TICK_SECS;
  const flown = Math.min(ability.range, sweep.stride * (age - 1));
  const goal = Math.min(ability.range, sweep.stride * age);
  sweep.from.x = from.x + direction.x * flown;
  sweep.from.y = from.y + direction.y * flown;
  copyPoint(sweep.direction, direction);
  sweep.length = goal - flown;
  sweep.isLast = !clipRay(projectile.area.terrain, sweep) || goal === ability.range;
  sweep.pieceEnd = 0;
  searchNextPiece(sweep, world, projectile);
}

/** The first that it has not `passed`. Nothing else may search the spatial hash between two calls for one sweep. */
export function nextBodyMet(sweep: Sweep, world: World, projectile: Projectile): Entity | undefined {
  for (;;) {
    const body = sweep.candidates > 0 ? firstInPiece(sweep, world.spatialHash, projectile) : undefined;
    if (body || sweep.pieceEnd === sweep.length) return body;
    searchNextPiece(sweep, world, projectile);
  }
}

function searchNextPiece(sweep: Sweep, { spatialHash, rules }: World, projectile: Projectile): void {
  const { found, longestStride } = spatialHash;
  sweep.pieceStart = sweep.pieceEnd;
  sweep.pieceEnd = Math.min(sweep.length, sweep.pieceStart + PIECE);
  const half = (sweep.pieceEnd - sweep.pieceStart) / 2;
  circle.x = sweep.from.x + sweep.direction.x * (sweep.pieceStart + half);
  circle.y = sweep.from.y + sweep.direction.y * (sweep.pieceStart + half);
  circle.radius = half + projectile.ability.radius + rules.widestRadius + longestStride + 0.01;
  sweep.candidates = queryHash(
    found,
    spatialHash,
    projectile.area.grid,
    circle,
    projectile.reaches,
    found.length,
  );
}

/** Ties go to the first to step. Those that it does not meet are dropped, so that a long pierce stays cheap. */
function firstInPiece(sweep: Sweep, hash: SpatialHash<Entity>, projectile: Projectile): Entity | undefined {
  const { found, items, ranks } = hash;
  let first: Entity | undefined;
  let least = Infinity;
  let kept = 0;
  for (let i = 0; i < sweep.candidates; i++) {
    const body = items[found[i] as number] as Entity;
    if (!findOverlap(sweep, hash, projectile, body) || !isInTheWay(projectile, body)) continue;
    if (!findSight(sweep, hash, projectile, body)) continue;
    found[kept++] = body.slot;
    if (sweep.touchStart > least) continue;
    if (first && sweep.touchStart === least && (ranks[first.slot] as number) < (ranks[body.slot] as number))
      continue;
    first = body;
    least = sweep.touchStart;
  }
  sweep.candidates = kept;
  return first;
}

function isInTheWay({ owner, ability, passed }: Projectile, body: Entity): boolean {
  if (body.id === owner || holds(passed, body.id)) return false;
  return ability.harmless ? isFitFor(ability, body) : isStanding(body);
}

/** Writes the stretch of the piece along which the two circles overlap. False if there is none. */
function findOverlap(
  sweep: Sweep,
  hash: SpatialHash<Entity>,
  { ability }: Projectile,
  body: Entity,
): boolean {
  const startX = hash.startXs[body.slot] as number;
  const startY = hash.startYs[body.slot] as number;
  // As the projectile sees it: where the body begins, and how it moves for each unit that is flown.
  const x = startX - sweep.from.x;
  const y = startY - sweep.from.y;
  const dx = (body.x - startX) / sweep.stride - sweep.direction.x;
  const dy = (body.y - startY) / sweep.stride - sweep.direction.y;
  const reach = ability.radius + body.radius;
  const pace = dx * dx + dy * dy;
  // Two that keep pace with each other overlap all the way, or not at all.
  const nearest = pace === 0 ? 0 : -(x * dx + y * dy) / pace;
  const missX = x + dx * nearest;
  const missY = y + dy * nearest;
  const depth = reach * reach + EDGE - (missX * missX + missY * missY);
  if (depth <= 0) return false;
  const half = Math.sqrt(depth / pace);
  sweep.touchStart = Math.max(sweep.pieceStart, nearest - half);
  sweep.touchEnd = Math.min(sweep.pieceEnd, nearest + half);
  return sweep.touchStart <= sweep.touchEnd;
}

/**
 * Only its centre meets walls, so its edge could otherwise reach through one. This moves the overlap's start on to
 * where the two first have a line between them. False if they never do.
 */
function findSight(sweep: Sweep, hash: SpatialHash<Entity>, { area }: Projectile, body: Entity): boolean {
  const startX = hash.startXs[body.slot] as number;
  const startY = hash.startYs[body.slot] as number;
  const step = (sweep.touchEnd - sweep.touchStart) / PEEKS;
  for (let peek = 0; peek <= PEEKS; peek++, sweep.touchStart += step) {
    // A shade short, since a line that a wall has stopped ends on that wall.
    const along = Math.max(0, Math.min(sweep.touchStart, sweep.length - 1e-6));
    projectileAt.x = sweep.from.x + sweep.direction.x * along;
    projectileAt.y = sweep.from.y + sweep.direction.y * along;
    bodyAt.x = startX + ((body.x - startX) * along) / sweep.stride;
    bodyAt.y = startY + ((body.y - startY) * along) / sweep.stride;
    if (hasLineOfSight(area.terrain, projectileAt, bodyAt)) return true;
  }
  return false;
}
