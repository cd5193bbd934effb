import { hasShot } from "../../combat/hit.ts";
import { beginCast } from "../../combat/npc-casts.ts";
import { STRAIGHT_ON } from "../../core/ai-control.ts";
import type { Ability } from "../../core/definitions/ability.ts";
import type { Entity, Npc } from "../../core/entity.ts";
import { canMove } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { hasLineOfSight } from "../../map/line-of-sight.ts";
import { type Body, circleCast, touches } from "../../map/mover.ts";
import { copyPoint, directionTo, EDGE, FRACTION, type Gap, measure, newGap } from "../../math/vector.ts";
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
  directionTo(npc.facing, npc, target);
  measure(toTarget, npc, target);

  let inRange = false;
  let chosen: Ability | undefined;
  for (let i = 0; i < type.abilities.length && !chosen; i++) {
    const ability = type.abilities[i] as Ability;
    if (!reaches(world, npc, ability, target, toTarget)) continue;
    inRange = true;
    if (world.tick >= npc.freeTick && isUnderCap(world, ability, target)) chosen = ability;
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

/** With something in its way, a hunter keeps its distance only if it can see over that, as it can over water. */
function mayHold(npc: Npc, target: Entity): boolean {
  return npc.ai.spacing <= 0 && hasLineOfSight(npc.area.terrain, npc, target);
}

function reaches(world: World, npc: Npc, ability: Ability, target: Entity, gap: Gap): boolean {
  if (gap.squared > ability.range * ability.range + EDGE || !hasShot(world, npc, target)) return false;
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
