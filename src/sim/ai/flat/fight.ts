import { hasShot } from "../../combat/hit.ts";
import { beginCast } from "../../combat/npc-casts.ts";
import { STRAIGHT_ON } from "../../core/ai-control.ts";
import type { Ability } from "../../core/definitions/ability.ts";
import type { Entity, Npc } from "../../core/entity.ts";
import { canMove } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { hasLineOfSight } from "../../map/line-of-sight.ts";
import { type Body, circleCast, touches } from "../../map/mover.ts";
import { copyPoint, EDGE, FRACTION, faceToward, type Gap, newGap } from "../../math/vector.ts";
import { countTelegraph, isUnderCap } from "../density-cap.ts";
import { steer } from "../hunting/hunt.ts";
import { noteApproach, resetProgress } from "../stuck.ts";

/** An enemy that is waiting to attack stops this far short of touching its target. */
const ELBOW_ROOM = 0.35;
/** It slows over this last stretch, so that a neighbour's push finds a balance instead of a shudder. */
const EASING = 0.25;

const runEnd: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const toTarget = newGap();

/** Attacks if it can, and otherwise moves to where it could. Steering never delays an attack. */
export function attackOrApproach(world: World, npc: Npc, target: Entity): void {
  const { type, ai } = npc;
  if (type.hunts && isOutOfReach(npc, target)) {
    steer(npc, target);
    return;
  }
  faceToward(npc.facing, toTarget, npc, target);

  let inRange = false;
  let chosen: Ability | undefined;
  for (let i = 0; i < type.abilities.length && !chosen; i++) {
    const ability = type.abilities[i] as Ability;
    if (toTarget.squared > ability.range * ability.range + EDGE) continue;
    const isReady = world.tick >= npc.freeTick && isUnderCap(world, ability, target);
    // A hunter's plan says what is in its way, so it looks for itself only when it could attack.
    if ((isReady || !type.hunts) && !isClearFor(world, npc, ability, target)) continue;
    inRange = true;
    if (isReady) chosen = ability;
  }
  // Being held in place says nothing of whether the target can be reached.
  if (inRange || !canMove(world, npc)) resetProgress(npc);
  else noteApproach(world, npc, toTarget);

  if (chosen) {
    beginCast(world, npc, chosen, target);
    countTelegraph(world, npc);
    return;
  }
  if (inRange || type.abilities.length === 0) keepSpacing(world, npc, target, toTarget);
  else ai.spacing = 1;
  if (ai.waypoint !== STRAIGHT_ON && type.hunts && !mayHold(npc, target)) {
    steer(npc, target);
    return;
  }
  npc.velocity.x = npc.facing.x * type.moveSpeed * ai.spacing;
  npc.velocity.y = npc.facing.y * type.moveSpeed * ai.spacing;
}

/** Most of a horde is, and has nothing to decide. One with no attack only ever keeps its distance. */
function isOutOfReach({ x, y, type }: Npc, target: Entity): boolean {
  const dx = target.x - x;
  const dy = target.y - y;
  return type.reach > 0 && dx * dx + dy * dy > type.reach * type.reach + EDGE;
}

/** With something in its way, a hunter keeps its distance only if it can see over that, as it can over water. */
function mayHold(npc: Npc, target: Entity): boolean {
  return npc.ai.spacing <= 0 && hasLineOfSight(npc.area.terrain, npc, target);
}

function isClearFor(world: World, npc: Npc, ability: Ability, target: Entity): boolean {
  if (!hasShot(world, npc, target)) return false;
  if (ability.shape !== "lunge") return true;
  if (!canMove(world, npc)) return false;
  // Without a clear run, it would charge the same wall for ever.
  copyPoint(runEnd, target);
  runEnd.radius = npc.radius;
  return circleCast(npc.area.terrain, npc, runEnd) || touches(runEnd, target);
}

function keepSpacing(world: World, { ai, type, radius }: Npc, target: Entity, { length }: Gap): void {
  const { preferredRange, backpedalsWhenClosed } = type;
  // It sets off only once the target has left the dead band, and then goes all the way to its range.
  const deadBand = world.rules.ai.preferredRangeDeadBand;
  if (preferredRange === 0) {
    ai.spacing = Math.min(1, Math.max(0, (length - radius - target.radius - ELBOW_ROOM) / EASING));
  } else if (length > preferredRange + (ai.spacing > 0 ? 0 : deadBand)) {
    ai.spacing = 1;
  } else {
    ai.spacing = backpedalsWhenClosed && length < preferredRange - (ai.spacing < 0 ? 0 : deadBand) ? -1 : 0;
  }
}
