// NPCs do not collide with each other. They push each other apart, and the mover keeps them out of walls.

import { isCasting } from "../core/caster.ts";
import type { Npc } from "../core/entity.ts";
import { queryHash, rehash } from "../core/spatial-hash.ts";
import { speedShare } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { type Body, sweep } from "../map/mover.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { TICK_SECS } from "../math/time.ts";
import { FRACTION, type Point, point } from "../math/vector.ts";

/** Bodies closer than this have no direction from one to the other worth trusting. */
const COINCIDENT = 0.01;
/** The share of a head-on push that also goes sideways. Without it a single file only presses together. */
const VEER = 0.25;

/** Only a heap of bodies on one spot has more, and there each pair's push would cost by the square of the heap. */
const MOST_NEIGHBOURS = 128;

const personalSpace: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const push = point();
const tiebreak = point();
const step = point();

/** Moves NPCs by their velocities. They make room only within `group`, which is the one that they belong to. */
export function moveNpcs(world: World, npcs: readonly Npc[], group: number): void {
  // All are pushed before any moves, so that none gains by stepping first.
  for (const npc of npcs) if (givesWay(world, npc)) addSeparation(world, npc, group);
  for (const npc of npcs) {
    if (npc.velocity.x === 0 && npc.velocity.y === 0) continue;
    const secs = TICK_SECS * (npc.effects.length === 0 ? 1 : speedShare(world, npc));
    step.x = npc.velocity.x * secs;
    step.y = npc.velocity.y * secs;
    sweep(npc.area.terrain, npc, step);
    rehash(world.spatialHash, npc);
  }
}

/** No push ever bends an attack that is under way, or a line that has been shown. */
function givesWay(world: World, npc: Npc): boolean {
  if (npc.ai.dummy || npc.phase === "dead" || !npc.area.open) return false;
  if (!isCasting(npc)) return true;
  return world.rules.ai.separationWhileAttacking > 0 && (npc.phase === "recovery" || !npc.cast.locked);
}

function addSeparation(world: World, npc: Npc, group: number): void {
  const { ai } = world.rules;
  sumPushes(push, world, npc, group);
  if (push.x === 0 && push.y === 0) return;
  const { velocity } = npc;
  const { moveSpeed, patrolSpeed, give } = npc.type;
  const veer = velocity.x * push.x + velocity.y * push.y < 0 ? VEER : 0;
  velocity.x += (push.x + push.y * veer) * ai.separationStrength * give;
  velocity.y += (push.y - push.x * veer) * ai.separationStrength * give;
  // A crowd never moves a body faster than its own legs could.
  const topSpeed = Math.max(moveSpeed, patrolSpeed);
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
  const scale =
    (speed > topSpeed ? topSpeed / speed : 1) * (isCasting(npc) ? ai.separationWhileAttacking : 1);
  velocity.x *= scale;
  velocity.y *= scale;
}

/** Inverse to distance, and fading to nothing at the radius so that bodies settle rather than shudder. */
function sumPushes(out: Point, { spatialHash, rules }: World, npc: Npc, group: number): void {
  const { found, xs, ys } = spatialHash;
  personalSpace.x = npc.x;
  personalSpace.y = npc.y;
  personalSpace.radius = rules.ai.separationRadius;
  const count = queryHash(found, spatialHash, npc.area.grid, personalSpace, group, MOST_NEIGHBOURS);
  out.x = 0;
  out.y = 0;
  for (let i = 0; i < count; i++) {
    const other = found[i] as number;
    if (other === npc.slot) continue;
    const dx = npc.x - (xs[other] as number);
    const dy = npc.y - (ys[other] as number);
    const gap = Math.sqrt(dx * dx + dy * dy);
    const strength = personalSpace.radius / Math.max(gap, COINCIDENT) - 1;
    if (gap < COINCIDENT) tiebreakDirection(tiebreak, npc.index);
    out.x += (gap < COINCIDENT ? tiebreak.x : dx / gap) * strength;
    out.y += (gap < COINCIDENT ? tiebreak.y : dy / gap) * strength;
  }
}

/** The way that a body leaves a spot that it shares. No two indices get the same one. */
export function tiebreakDirection(out: Point, index: number): void {
  directionAt(out, index * GOLDEN_TURN);
}
