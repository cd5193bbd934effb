// Attackers of one target each claim a slot on a ring around it. Those who do not fit form further rings.

import { type Blackboard, NO_SLOT } from "../../core/blackboard.ts";
import { brainOf, type Entity, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { itemAt, take } from "../../core/pool.ts";
import type { AttackRing, World } from "../../core/world.ts";
import { directionOf } from "../../math/angle.ts";
import { copyPoint, directionTo, FRACTION, newGap, type Point, point } from "../../math/vector.ts";
import { findSpot, newOffset } from "./circling.ts";
import { measureEngageDistance } from "./decision.ts";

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
export interface SlotPlace {
  first: number;
  capacity: number;
  outward: number;
  bearing: Point;
}

const candidate = newSlotPlace();
const approach = point(1, 0);
const spot = point();
const gap = newGap();
const offset = newOffset();

export function newSlotPlace(): SlotPlace {
  return { first: 0, capacity: 0, outward: FRACTION, bearing: point(1, 0) };
}

export function ringCapacity(radius: number, bodyRadius: number): number {
  return Math.max(1, Math.min(MOST_ON_A_RING, Math.floor((2 * Math.PI * radius) / (SPACING * bodyRadius))));
}

/** Pure. Each ring lies a slot's width beyond the last, and half a slot round. */
export function placeOf(
  out: SlotPlace,
  slot: number,
  { radius, bodyRadius }: Pick<AttackRing, "radius" | "bodyRadius">,
): void {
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

/** The rings are rebuilt from the blackboards at the start of each AI step. */
export function joinRing(world: World, npc: TacticalNpc): void {
  const { attack } = brainOf(npc);
  if (npc.ai.target === NOBODY || npc.ai.mode === "flee" || !attack.useCombatSlots) return;
  const ring = ringOf(world, npc);
  ring.attackers++;
  if (npc.radius > ring.bodyRadius) {
    ring.bodyRadius = npc.radius;
    measureEngageDistance(gap, npc, attack);
    ring.radius = gap.length;
  }
  if (npc.blackboard.slot !== NO_SLOT) ring.taken[npc.blackboard.slot] = 1;
}

function ringOf({ attackRings }: World, npc: TacticalNpc): AttackRing {
  const { target } = npc.ai;
  const { preferredDistance } = brainOf(npc).attack;
  for (let i = 0; i < attackRings.count; i++) {
    const ring = itemAt(attackRings, i);
    if (ring.target === target && ring.preferredDistance === preferredDistance) return ring;
  }
  const ring = take(attackRings, blankRing);
  ring.target = target;
  ring.preferredDistance = preferredDistance;
  ring.attackers = 0;
  ring.radius = 0;
  ring.bodyRadius = 0;
  ring.taken.fill(0);
  return ring;
}

function blankRing(): AttackRing {
  return {
    target: NOBODY,
    preferredDistance: FRACTION,
    attackers: 0,
    radius: FRACTION,
    bodyRadius: FRACTION,
    taken: new Uint8Array(MAX_SLOTS),
  };
}

/**
 * Claims or keeps a slot, and writes its place. False for an attacker that should take the nearest point: one that
 * is alone, or for whom walls leave no slot.
 */
export function takeSlot(out: SlotPlace, world: World, npc: TacticalNpc, target: Entity): boolean {
  const { blackboard } = npc;
  const ring = ringOf(world, npc);
  if (ring.attackers < 2) {
    blackboard.slot = NO_SLOT;
    return false;
  }
  if (blackboard.slot !== NO_SLOT) {
    if (!locate(out, npc, target, ring, blackboard.slot)) assign(blackboard, ring, NO_SLOT);
    // A slot has come free on a ring further in.
    else if (ring.taken.indexOf(0) < out.first) claim(npc, target, ring, out.first);
  }
  if (blackboard.slot === NO_SLOT) claim(npc, target, ring, MAX_SLOTS);
  if (blackboard.slot === NO_SLOT) return false;
  placeOf(out, blackboard.slot, ring);
  return true;
}

function assign(blackboard: Blackboard, ring: AttackRing, slot: number): void {
  if (blackboard.slot !== NO_SLOT) ring.taken[blackboard.slot] = 0;
  if (slot !== NO_SLOT) ring.taken[slot] = 1;
  blackboard.slot = slot;
}

/** Writes a slot's place. False if a wall lies between that and the target. */
function locate(out: SlotPlace, npc: TacticalNpc, target: Entity, ring: AttackRing, slot: number): boolean {
  placeOf(out, slot, ring);
  copyPoint(offset.bearing, out.bearing);
  offset.radius = ring.radius + out.outward;
  return findSpot(spot, npc, target, offset);
}

/** The best free slot below `limit`, of the innermost ring that has one: well apart from others, then near. */
function claim(npc: TacticalNpc, target: Entity, ring: AttackRing, limit: number): void {
  const spread = brainOf(npc).attack.preferredDistance > 0 ? 0 : SPREAD;
  // Walls can leave many slots empty for good. Two rings' worth is as far as it looks.
  let tries = 2 * MOST_ON_A_RING;
  let end = limit;
  let best = NO_SLOT;
  let most = 0;
  approach.x = 1;
  approach.y = 0;
  directionTo(approach, target, npc);
  for (let slot = 0; slot < end && tries > 0; slot++) {
    if (ring.taken[slot]) continue;
    tries--;
    if (!locate(candidate, npc, target, ring, slot)) continue;
    end = Math.min(end, candidate.first + candidate.capacity);
    const { x, y } = candidate.bearing;
    const score = 100 * Math.min(spread, roomAround(ring, slot, candidate)) + x * approach.x + y * approach.y;
    if (best !== NO_SLOT && score <= most) continue;
    best = slot;
    most = score;
  }
  if (best !== NO_SLOT) assign(npc.blackboard, ring, best);
}

/** The share of a turn from a slot to the nearest taken one of its ring. */
function roomAround({ taken }: AttackRing, slot: number, { first, capacity }: SlotPlace): number {
  let least = capacity;
  for (let other = first; other < first + capacity; other++) {
    const gap = Math.abs(other - slot);
    if (taken[other]) least = Math.min(least, gap, capacity - gap);
  }
  return least / capacity;
}
