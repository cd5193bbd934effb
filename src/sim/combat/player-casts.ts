// The host's side of a player's casts. Each is stamped with the tick on which its command runs. Unlike an NPC's, a
// strike lands as its active phase ends, which leaves a dash that was pressed in the telegraph time to arrive.

import type { Ability } from "../core/definitions/ability.ts";
import { NO_OBJECT, type Player } from "../core/entity.ts";
import type { Aim } from "../core/inputs.ts";
import { canAct, canMove } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { copyPoint, normalise } from "../math/vector.ts";
import { forgiveKnockback } from "../movement/knockback.ts";
import { payForDash } from "../movement/reported-moves.ts";
import { deliver } from "./delivery.ts";
import { takeBackCast, tryCast } from "./phases.ts";
import { stopReviving } from "./revive.ts";

/** `id` is the client's number for it, and `object` what it is aimed at, if anything. */
export function strike(
  world: World,
  player: Player,
  ability: Ability,
  id: number,
  aim: Aim,
  object = NO_OBJECT,
): void {
  const { client, cast } = player;
  if (!canAct(world, player) || id <= client.strikeId) return;
  if (!tryCast(player, ability, world.tick, world.rules.ticks.commandSlack)) return;
  client.strikeId = id;
  client.landsTick = world.tick + ability.telegraphTicks + ability.activeTicks;
  client.strikeOrder = ++world.strikeCount;
  cast.object = object;
  normalise(cast.direction, aim);
  copyPoint(player.facing, cast.direction);
}

/** A revoke that comes after its strike has landed changes nothing. */
export function revoke(player: Player, id: number): void {
  if (id !== player.client.strikeId || player.client.landsTick === 0) return;
  player.client.landsTick = 0;
  takeBackCast(player);
}

export function dash(world: World, player: Player, aim: Aim): void {
  const { dash: ability, ticks } = world.rules;
  if (!canMove(world, player) || !tryCast(player, ability, world.tick, ticks.commandSlack)) return;
  player.client.landsTick = 0;
  player.evadesUntilTick = player.phaseEndsTick;
  normalise(player.facing, aim);
  payForDash(world, player, ability);
  forgiveKnockback(player);
  stopReviving(world, player, "reviverDashed");
}

/** Delivers the earliest of the strikes that land in this tick. False if none is left. */
export function landNextStrike(world: World): boolean {
  let first: Player | undefined;
  for (const player of world.players) {
    if (player.client.landsTick !== world.tick) continue;
    if (!first || player.client.strikeOrder < first.client.strikeOrder) first = player;
  }
  if (!first) return false;
  first.client.landsTick = 0;
  deliver(world, first);
  return true;
}
