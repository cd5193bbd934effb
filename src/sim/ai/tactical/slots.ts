// Attackers of one target each claim a place on a ring around it. Those who do not fit form further rings.

import { NOBODY } from "../../ids.ts";
import { directionOf } from "../../math/angle.ts";
import { directionTo, type Point, point } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import { itemAt, newPool, take } from "../../pool.ts";
import type { World } from "../../world.ts";
import { isClearSpot } from "./circling.ts";
import { engageDistance } from "./decision.ts";
import { brainOf, type Mind, NO_SLOT, type Npc } from "./mind.ts";

/** A slot's width in body radii: a body, and some elbow room. */
const SPACING = 2.7;
const MOST_ON_A_RING = 12;
const MAX_SLOTS = 256;
/** Melee attackers spread out until this share of a turn lies between them. */
const SPREAD = 1 / 3;

/** By a ring's capacity, the way to each of its half slots. */
const BEARINGS = Array.from({ length: MOST_ON_A_RING + 1 }, (_, capacity) =>
  Array.from({ length: 2 * capacity }, (_, half) => directionOf(half / (2 * capacity))),
);

/** A slot's ring, as its first slot, its size and its distance beyond the innermost; and the way to the slot. */
interface Place {
  first: number;
  capacity: number;
  outward: number;
  bearing: Point;
}

/** The attackers of one target that fight at arm's length, or those that fight from afar. */
interface Siege {
  key: number;
  attackers: number;
  /** The largest of its attackers', so that all agree on the slots. */
  radius: number;
  bodyRadius: number;
  taken: Uint8Array;
}

/** Rebuilt from the minds at the start of each AI step. */
const sieges = newPool<Siege>();
const place: Place = { first: 0, capacity: 0, outward: 0.5, bearing: point(1, 0) };
const own = point(1, 0);

export function ringCapacity(radius: number, bodyRadius: number): number {
  return Math.max(1, Math.min(MOST_ON_A_RING, Math.floor((2 * Math.PI * radius) / (SPACING * bodyRadius))));
}

/** Pure. Each ring lies a slot's width beyond the last, and half a slot round. */
export function placeOf(out: Place, slot: number, radius: number, bodyRadius: number): void {
  out.first = 0;
  let ring = 0;
  for (; ; ring++) {
    out.outward = ring * SPACING * bodyRadius;
    out.capacity = ringCapacity(radius + out.outward, bodyRadius);
    if (slot < out.first + out.capacity) break;
    out.first += out.capacity;
  }
  out.bearing = BEARINGS[out.capacity]?.[(2 * (slot - out.first) + ring) % (2 * out.capacity)] as Point;
}

export function openSieges(): void {
  sieges.count = 0;
}

export function joinSiege(world: World, npc: Npc): void {
  const { attack } = brainOf(world, npc);
  if (npc.target === NOBODY || npc.mode === "flee" || !attack.useCombatSlots) return;
  const siege = siegeOf(world, npc);
  siege.attackers++;
  siege.radius = Math.max(siege.radius, engageDistance(npc.radius, attack.preferredDistance));
  siege.bodyRadius = Math.max(siege.bodyRadius, npc.radius);
  if (npc.mind.slot !== NO_SLOT) siege.taken[npc.mind.slot] = 1;
}

function siegeOf(world: World, npc: Npc): Siege {
  const key = npc.target * 2 + (brainOf(world, npc).attack.preferredDistance > 0 ? 1 : 0);
  for (let i = 0; i < sieges.count; i++) if (itemAt(sieges, i).key === key) return itemAt(sieges, i);
  const siege = take(sieges, blankSiege);
  siege.key = key;
  siege.attackers = 0;
  siege.radius = 0;
  siege.bodyRadius = 0;
  siege.taken.fill(0);
  return siege;
}

function blankSiege(): Siege {
  return { key: 0, attackers: 0, radius: 0.5, bodyRadius: 0.5, taken: new Uint8Array(MAX_SLOTS) };
}

/**
 * Claims or keeps a slot. Returns its place, or nothing for an attacker
 * that should take the nearest point: one that is alone, or for whom walls leave no slot.
 */
export function takeSlot(world: World, npc: Npc, target: Target): Place | undefined {
  const { mind } = npc;
  const siege = siegeOf(world, npc);
  if (siege.attackers < 2) {
    mind.slot = NO_SLOT;
    return undefined;
  }
  if (mind.slot !== NO_SLOT) {
    if (!isUsable(world, npc, target, siege, mind.slot)) assign(mind, siege, NO_SLOT);
    else if (siege.taken.indexOf(0) < place.first) claim(world, npc, target, siege, place.first);
  }
  if (mind.slot === NO_SLOT) claim(world, npc, target, siege, MAX_SLOTS);
  if (mind.slot === NO_SLOT) return undefined;
  placeOf(place, mind.slot, siege.radius, siege.bodyRadius);
  return place;
}

function assign(mind: Mind, siege: Siege, slot: number): void {
  if (mind.slot !== NO_SLOT) siege.taken[mind.slot] = 0;
  if (slot !== NO_SLOT) siege.taken[slot] = 1;
  mind.slot = slot;
}

/** Leaves the slot's place in `place`. */
function isUsable(world: World, npc: Npc, target: Target, siege: Siege, slot: number): boolean {
  placeOf(place, slot, siege.radius, siege.bodyRadius);
  return isClearSpot(world, npc, target, place.bearing, siege.radius + place.outward);
}

/** The best free slot below `limit`, of the innermost ring that has one: well apart from others, then near. */
function claim(world: World, npc: Npc, target: Target, siege: Siege, limit: number): void {
  const spread = brainOf(world, npc).attack.preferredDistance > 0 ? 0 : SPREAD;
  // Walls can leave many slots empty for good. Two rings' worth is as far as it looks.
  let tries = 2 * MOST_ON_A_RING;
  let end = limit;
  let best = NO_SLOT;
  let most = 0;
  own.x = 1;
  own.y = 0;
  directionTo(own, target, npc);
  for (let slot = 0; slot < end && tries > 0; slot++) {
    if (siege.taken[slot]) continue;
    tries--;
    if (!isUsable(world, npc, target, siege, slot)) continue;
    end = Math.min(end, place.first + place.capacity);
    const { x, y } = place.bearing;
    const score = 100 * Math.min(spread, roomAround(siege, slot)) + x * own.x + y * own.y;
    if (best !== NO_SLOT && score <= most) continue;
    best = slot;
    most = score;
  }
  if (best !== NO_SLOT) assign(npc.mind, siege, best);
}

/** The share of a turn to the nearest taken slot of the ring in `place`. */
function roomAround({ taken }: Siege, slot: number): number {
  const { first, capacity } = place;
  let least = capacity;
  for (let other = first; other < first + capacity; other++) {
    const gap = Math.abs(other - slot);
    if (taken[other]) least = Math.min(least, gap, capacity - gap);
  }
  return least / capacity;
}
