// Where a player's cast is aimed. Their client chooses, and the host checks the range, the sight and the side.

import { abilityOf } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { entityById } from "../core/entities.ts";
import { type Aiming, type Entity, isPlayer, type Npc, type Player } from "../core/entity.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { Aim } from "../core/inputs.ts";
import { isInGroups } from "../core/neighbours.ts";
import { speedShare } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { TICK_SECS } from "../math/time.ts";
import { copyPoint, directionTo, normalise, pointAlong, within } from "../math/vector.ts";
import { allowedSpeed, unreportedTravel } from "../movement/move-budget.ts";
import { girthOf, groupsReached, isClearLine, isFitFor } from "./hit.ts";

/** What a client says of its aim. */
export interface Aimed {
  aim?: Aim;
  /** The point to throw at. */
  at?: readonly [x: number, y: number];
  target?: EntityId;
}

/**
 * Writes an aim into `out`. False if it will not do. The target may have walked for `slack` ticks since the client saw
 * it. A cast that it has `predicted` had a clear line as it was pressed, so for that only the landing asks.
 */
export function takeAim(
  out: Aiming,
  world: World,
  player: Player,
  ability: Ability,
  { aim, at, target: targetId = NOBODY }: Aimed,
  slack: number,
  predicted: boolean,
): boolean {
  copyPoint(out.direction, player.facing);
  if (aim) normalise(out.direction, aim);
  copyPoint(out.to, player);
  out.target = ability.side === "self" ? player.id : NOBODY;
  out.boost = 1;
  if (!needsMark(ability)) return true;

  const target = ability.direct || !at ? entityById(world, targetId) : undefined;
  if (target) {
    if (target.area !== player.area || !canBeCastOn(world, player, ability, target)) return false;
    out.target = target.id;
    copyPoint(out.to, target);
  } else if (at && !ability.direct) {
    [out.to.x, out.to.y] = at;
  } else {
    return false;
  }
  const reach = reachOf(world, player, ability, target, slack, predicted);
  directionTo(out.direction, player, out.to);
  return within(player, out.to, reach) && (predicted || isClearLine(world, player.area, player, out.to));
}

/** Whether it is cast at a point or a body, rather than in a direction or on its caster. */
export function needsMark({ shape, side }: Pick<Ability, "shape" | "side">): boolean {
  return shape === "thrownPoint" && side !== "self";
}

function canBeCastOn(world: World, player: Player, ability: Ability, target: Entity): boolean {
  return isInGroups(world, target, groupsReached(player, ability)) && isFitFor(ability, target);
}

/**
 * For a charge that is let go with no new aim, since its player may have walked on. A throw then goes as far as it
 * can toward its point, and a direct ability whose target is out of range reaches nobody.
 */
export function keepAimInRange(world: World, player: Player, slack: number, predicted: boolean): void {
  const { cast } = player;
  const ability = abilityOf(player);
  const target = ability.direct ? entityById(world, cast.target) : undefined;
  if (target) copyPoint(cast.to, target);
  if (within(player, cast.to, reachOf(world, player, ability, target, slack, predicted))) return;
  directionTo(cast.direction, player, cast.to);
  pointAlong(cast.to, player, cast.direction, ability.range);
  cast.target = NOBODY;
}

function reachOf(
  world: World,
  player: Player,
  { range }: Ability,
  target: Entity | undefined,
  slack: number,
  predicted: boolean,
): number {
  const girth = target ? girthOf(world, target) : 0;
  const strayed = target && target !== player ? topSpeedOf(world, target) * slack * TICK_SECS : 0;
  return range + girth + strayed + leewayOf(world, player, predicted);
}

/** How far the caster may have been, as they pressed, from where the host has them. */
function leewayOf(world: World, player: Player, predicted: boolean): number {
  const { combat, ticks } = world.rules;
  const unreported = allowedSpeed(world, player) * ticks.commandSlack * TICK_SECS;
  const dashed = predicted ? unreportedTravel(world, player) / 2 : 0;
  return combat.rangeTolerance + unreported + dashed + player.client.movedThisTick;
}

/** One that dashes or lunges may have gone further, and has then got away. */
function topSpeedOf(world: World, body: Entity): number {
  return isPlayer(body)
    ? allowedSpeed(world, body)
    : body.type.moveSpeed * Math.max(1, speedShare(world, body as Npc));
}
