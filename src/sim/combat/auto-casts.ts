// The abilities that the host casts for a player. They land at once and go on beside the player's own casts, so they
// never hold up one that a client has predicted.

import { isFallen, readyTickOf } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { type Aiming, type Entity, healthShare, type Player } from "../core/entity.ts";
import { NOBODY } from "../core/ids.ts";
import { alliesOf, findNear, foesOf, nearestOf } from "../core/neighbours.ts";
import { itemAt, type Pool } from "../core/pool.ts";
import { crowdControlOn } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { hasLineOfSight } from "../map/line-of-sight.ts";
import { copyPoint, directionTo, FRACTION, point, within } from "../math/vector.ts";
import { announceCast } from "./announce.ts";
import { deliver } from "./delivery.ts";
import { canPay } from "./energy.ts";
import { isFitFor } from "./hit.ts";
import { ticksToCast } from "./phases.ts";

const aiming: Aiming = { target: NOBODY, direction: point(), to: point(), boost: FRACTION };

export function castAutomatically(world: World, player: Player): void {
  const { client } = player;
  for (const ability of client.loadout) {
    if (!ability.auto || world.tick < readyTickOf(player, ability) || !canPay(client, ability)) continue;
    if (client.presence !== "present" || isFallen(player) || crowdControlOn(world, player) === "stunned")
      return;
    const target = pickTarget(world, player, ability);
    if (!target) continue;
    aiming.target = target.id;
    aiming.boost = 1 + ability.chargePower;
    copyPoint(aiming.to, target);
    copyPoint(aiming.direction, player.facing);
    directionTo(aiming.direction, player, target);
    player.readyTicks[ability.index] = world.tick + autoPeriodOf(ability);
    client.energy -= ability.cost;
    if (ability.evades)
      player.evadesUntilTick = Math.max(player.evadesUntilTick, world.tick + ability.activeTicks);
    announceCast(world, player, ability, aiming);
    deliver(world, player, ability, aiming);
  }
}

/** From one automatic cast to the next. It is no quicker than a player could cast it. */
export function autoPeriodOf(ability: Ability): number {
  return Math.max(ability.cooldownTicks, ability.chargeTicks + ticksToCast(ability));
}

/** Nobody unless a foe is in range. An attack is for the nearest, and help for the ally with the least health. */
function pickTarget(world: World, player: Player, ability: Ability): Entity | undefined {
  const foe = nearestOf(inRange(world, player, ability, foesOf(player)), player);
  if (!foe || ability.side === "foes") return foe;
  if (ability.side === "self") return player;
  const allies = inRange(world, player, ability, alliesOf(player));
  let neediest: Entity | undefined;
  for (let i = 0; i < allies.count; i++) {
    const ally = itemAt(allies, i);
    if (!isFitFor(ability, ally) || (ally === player && ability.shape === "projectile")) continue;
    if (!neediest || healthShare(ally) < healthShare(neediest)) neediest = ally;
  }
  return neediest;
}

/** Good until the world's next search. */
function inRange(world: World, player: Player, { range, shape }: Ability, groups: number): Pool<Entity> {
  const { area, radius } = player;
  const bodies = findNear(world, area, player, Math.ceil(range + world.rules.widestRadius), groups);
  const needsSight = shape === "projectile" || world.rules.combat.wallsStopAttacks;
  let kept = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    if (!within(player, body, range + Math.max(0, body.radius - radius))) continue;
    if (!needsSight || hasLineOfSight(area.terrain, player, body)) bodies.items[kept++] = body;
  }
  bodies.count = kept;
  return bodies;
}
