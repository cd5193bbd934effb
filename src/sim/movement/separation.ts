// NPCs do not collide with each other. They push each other apart, and the mover keeps them out of walls.

import { isCasting } from "../core/caster.ts";
import type { Npc } from "../core/entity.ts";
import { isInGroups } from "../core/neighbours.ts";
import { rehash } from "../core/spatial-hash.ts";
import { speedShare } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { sweep } from "../map/mover.ts";
import { TICK_SECS } from "../math/time.ts";
import { point } from "../math/vector.ts";
import { isInPlay, type Pushes, sumPushes } from "./pushes.ts";

/** The share of a head-on push that also goes sideways. Without it a single file only presses together. */
const VEER = 0.25;

const step = point();

/** Moves NPCs by their velocities. They make room only within `group`, which is the one that they belong to. */
export function moveNpcs(world: World, npcs: readonly Npc[], group: number): void {
  // All are pushed before any moves, so that none gains by stepping first.
  const pushes = npcs.length > 1 ? sumPushes(world, group) : undefined;
  for (let i = 0; i < npcs.length; i++) {
    const npc = npcs[i] as Npc;
    const isPushed = pushes && (pushes.xs[npc.slot] !== 0 || pushes.ys[npc.slot] !== 0);
    if (isPushed && givesWay(world, npc, group)) addSeparation(world, npc, pushes);
    if (npc.velocity.x === 0 && npc.velocity.y === 0) continue;
    const secs = TICK_SECS * (npc.effects.length === 0 ? 1 : speedShare(world, npc));
    step.x = npc.velocity.x * secs;
    step.y = npc.velocity.y * secs;
    sweep(npc.area.terrain, npc, step);
    rehash(world.spatialHash, npc);
  }
}

/** No push ever bends an attack that is under way, or a line that has been shown. */
function givesWay(world: World, npc: Npc, group: number): boolean {
  if (npc.ai.dummy || !isInGroups(world, npc, group) || !isInPlay(npc.area)) return false;
  if (!isCasting(npc)) return true;
  return world.rules.ai.separationWhileAttacking > 0 && (npc.phase === "recovery" || !npc.cast.locked);
}

function addSeparation(world: World, npc: Npc, pushes: Pushes): void {
  const { ai } = world.rules;
  const pushX = pushes.xs[npc.slot] as number;
  const pushY = pushes.ys[npc.slot] as number;
  const { velocity } = npc;
  const { moveSpeed, patrolSpeed, give } = npc.type;
  const veer = velocity.x * pushX + velocity.y * pushY < 0 ? VEER : 0;
  velocity.x += (pushX + pushY * veer) * ai.separationStrength * give;
  velocity.y += (pushY - pushX * veer) * ai.separationStrength * give;
  // A crowd never moves a body faster than its own legs could.
  const topSpeed = Math.max(moveSpeed, patrolSpeed);
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
  const scale =
    (speed > topSpeed ? topSpeed / speed : 1) * (isCasting(npc) ? ai.separationWhileAttacking : 1);
  velocity.x *= scale;
  velocity.y *= scale;
}
