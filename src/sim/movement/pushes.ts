// How hard the bodies of a crowd push each other. It is the largest part of a big fight's tick, so it works on plain
// columns of numbers, in the order of the spatial hash's cells, and works out each pair once.
//
// Each body's sum takes its neighbours in that order, which does not depend on how the hash was filled.

import type { Area } from "../core/area.ts";
import type { Entity } from "../core/entity.ts";
import { CELL, listByCell } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { type Point, point } from "../math/vector.ts";

/** Bodies closer than this have no direction from one to the other worth trusting. */
const COINCIDENT = 0.01;
/** Only a heap of bodies on one spot has more, and there each pair's push would cost by the square of the heap. */
const MOST_NEIGHBOURS = 128;

/** By slot in the spatial hash. They are good until the next call of `sumPushes`, for any world. */
export interface Pushes {
  xs: Float64Array;
  ys: Float64Array;
}

/** One area's bodies, in order. */
interface Crowd {
  slots: Int32Array;
  cells: Int32Array;
  xs: Float64Array;
  ys: Float64Array;
  pushes: Pushes;
}

function newCrowd(length: number): Crowd {
  return {
    slots: new Int32Array(length),
    cells: new Int32Array(length + 1),
    xs: new Float64Array(length),
    ys: new Float64Array(length),
    pushes: { xs: new Float64Array(length), ys: new Float64Array(length) },
  };
}

let shared = newCrowd(0);
const neighbours = new Int32Array(MOST_NEIGHBOURS + 1);
const tiebreak = point();

/** The push on each body of a group, from the others of it, in every area where play goes on. */
export function sumPushes(world: World, group: number): Pushes {
  if (shared.xs.length < world.spatialHash.xs.length) shared = newCrowd(world.spatialHash.xs.length);
  for (const area of world.areas)
    if (area && isInPlay(area)) pushApart(world, area, shared, gather(world, area, shared, group));
  return shared.pushes;
}

export function isInPlay({ awake, open }: Area): boolean {
  return awake && open;
}

function gather({ spatialHash: hash }: World, { grid }: Area, crowd: Crowd, group: number): number {
  const { slots, cells, xs, ys, pushes } = crowd;
  const count = listByCell(slots, hash, grid, group);
  for (let i = 0; i < count; i++) {
    const slot = slots[i] as number;
    cells[i] = hash.cells[slot] as number;
    xs[i] = hash.xs[slot] as number;
    ys[i] = hash.ys[slot] as number;
    pushes.xs[slot] = 0;
    pushes.ys[slot] = 0;
  }
  // It stops every search for the end of a run of cells.
  cells[count] = 2 ** 30;
  return count;
}

/** A body's later neighbours are in two runs: the rest of its cell with the next, and the three cells below. */
function pushApart(world: World, { grid }: Area, crowd: Crowd, count: number): void {
  const { slots, cells, xs, ys } = crowd;
  const { xs: pushXs, ys: pushYs } = crowd.pushes;
  const radius = world.rules.ai.separationRadius;
  let besideEnd = 0;
  let belowStart = 0;
  let belowEnd = 0;
  for (let i = 0; i < count; i++) {
    const cell = cells[i] as number;
    const x = xs[i] as number;
    const y = ys[i] as number;
    while ((cells[besideEnd] as number) <= cell + 1) besideEnd++;
    let found = 0;
    for (let j = i + 1; j < besideEnd && found < MOST_NEIGHBOURS; j++) {
      const dx = x - (xs[j] as number);
      const dy = y - (ys[j] as number);
      // Written whether or not it counts, because a branch here is one that the processor cannot predict.
      neighbours[found] = j;
      found += Number(dx * dx + dy * dy < radius * radius);
    }
    if ((((y + radius) / CELL) | 0) > ((y / CELL) | 0)) {
      while ((cells[belowStart] as number) < cell + grid.columns - 1) belowStart++;
      while ((cells[belowEnd] as number) <= cell + grid.columns + 1) belowEnd++;
      for (let j = Math.max(belowStart, besideEnd); j < belowEnd && found < MOST_NEIGHBOURS; j++) {
        const dx = x - (xs[j] as number);
        const dy = y - (ys[j] as number);
        neighbours[found] = j;
        found += Number(dx * dx + dy * dy < radius * radius);
      }
    }

    const slot = slots[i] as number;
    for (let n = 0; n < found; n++) {
      const j = neighbours[n] as number;
      const other = slots[j] as number;
      const dx = x - (xs[j] as number);
      const dy = y - (ys[j] as number);
      const gap = Math.sqrt(dx * dx + dy * dy);
      if (gap < COINCIDENT) {
        breakTie(world, crowd.pushes, slot);
        breakTie(world, crowd.pushes, other);
        continue;
      }
      // Inverse to distance, and fading to nothing at the radius so that bodies settle rather than shudder.
      const strength = radius / gap - 1;
      const pushX = (dx / gap) * strength;
      const pushY = (dy / gap) * strength;
      pushXs[slot] = (pushXs[slot] as number) + pushX;
      pushYs[slot] = (pushYs[slot] as number) + pushY;
      pushXs[other] = (pushXs[other] as number) - pushX;
      pushYs[other] = (pushYs[other] as number) - pushY;
    }
  }
}

function breakTie({ spatialHash, rules }: World, { xs, ys }: Pushes, slot: number): void {
  const strength = rules.ai.separationRadius / COINCIDENT - 1;
  tiebreakDirection(tiebreak, (spatialHash.items[slot] as Entity).index);
  xs[slot] = (xs[slot] as number) + tiebreak.x * strength;
  ys[slot] = (ys[slot] as number) + tiebreak.y * strength;
}

/** The way that a body leaves a spot that it shares. No two indices get the same one. */
export function tiebreakDirection(out: Point, index: number): void {
  directionAt(out, index * GOLDEN_TURN);
}
