// Where a player's cast is aimed. Their client chooses, and the host checks the range, the sight and the side.

import type { Ability } from "../core/definitions/ability.ts";
import { entityById } from "../core/entities.ts";
import { type Aiming, type Entity, isPlayer, isStanding, type Player } from "../core/entity.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { Aim } from "../core/inputs.ts";
import { isInGroups } from "../core/neighbours.ts";
import type { World } from "../core/world.ts";
import { TICK_SECS } from "../math/time.ts";
import { copyPoint, directionTo, normalise, within } from "../math/vector.ts";
import { allowedSpeed } from "../movement/move-budget.ts";
import { isRevivable } from "./death.ts";
import { groupsReached, isClearLine } from "./hit.ts";

/** What a client says of its aim. */
export interface Aimed {
  aim?: Aim;
  /** The point to throw at. */
  at?: readonly [x: number, y: number];
  target?: EntityId;
}

/**
 * Writes an aim into `out`. False if it will not do. The bodies may have walked for `slack` ticks since the client saw
 * them. A cast that it has `predicted` had a clear line as it was pressed, so for that only the landing asks.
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
  const speeds = topSpeedOf(world, player) + (target && target !== player ? topSpeedOf(world, target) : 0);
  const girth = Math.max(0, (target?.radius ?? 0) - player.radius);
  const reach = ability.range + girth + world.rules.combat.rangeTolerance + speeds * slack * TICK_SECS;
  directionTo(out.direction, player, out.to);
  return within(player, out.to, reach) && (predicted || isClearLine(world, player.area, player, out.to));
}

/** Whether it is cast at a point or a body, rather than in a direction or on its caster. */
export function needsMark({ shape, side }: Pick<Ability, "shape" | "side">): boolean {
  return shape === "thrownPoint" && side !== "self";
}

/** Only a revive is cast on the fallen, and a player who has died is past one. */
export function canBeCastOn(world: World, player: Player, ability: Ability, target: Entity): boolean {
  if (!isInGroups(world, target, groupsReached(player, ability))) return false;
  if (isStanding(target)) return ability.intents.length !== 1 || ability.intents[0] !== "revive";
  return ability.intents.includes("revive") && (target.phase === "downed" || isRevivable(target));
}

function topSpeedOf(world: World, body: Entity): number {
  return isPlayer(body) ? allowedSpeed(world, body) : body.type.moveSpeed;
}
