// One player revives another. The channel is kept on the downed player, the host times it, and no progress is kept.

import { isDashing } from "../core/caster.ts";
import { playerById } from "../core/entities.ts";
import { isStanding, type Player } from "../core/entity.ts";
import { type CancelReason, emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { roundedProduct } from "../math/rounding.ts";
import { within } from "../math/vector.ts";

export function startRevive(world: World, reviver: Player, targetId: EntityId): void {
  const target = playerById(world, targetId);
  if (target?.phase !== "downed" || target.client.presence !== "present" || target.client.reviver !== NOBODY)
    return;
  if (!isStanding(reviver) || isDashing(reviver) || !isInReach(world, reviver, target)) return;
  stopReviving(world, reviver, "released");
  target.client.reviver = reviver.id;
  target.client.reviveEndsTick = world.tick + world.rules.ticks.revive;
  const event = emit(world.events, "reviveStarted");
  event.player = target.id;
  event.reviver = reviver.id;
}

export function advanceRevive(world: World, player: Player): void {
  if (player.client.reviver === NOBODY) return;
  const reviver = playerById(world, player.client.reviver);
  if (!reviver || !isInReach(world, reviver, player)) {
    cancelRevive(world, player, "outOfReach");
  } else if (world.tick >= player.client.reviveEndsTick) {
    revivePlayer(world, player);
  }
}

/** `share` is the part of their full health that they rise with. */
export function revivePlayer(
  world: World,
  player: Player,
  share = world.rules.combat.reviveHPFraction,
): void {
  endChannel(player);
  standUp(world, player, Math.max(1, roundedProduct(player.maxHp, share)));
  const event = emit(world.events, "revived");
  event.player = player.id;
  event.hp = player.hp;
}

export function reviveHpOf({ rules }: World, { maxHp }: Pick<Player, "maxHp">): number {
  return Math.max(1, roundedProduct(maxHp, rules.combat.reviveHPFraction));
}

export function standUp(world: World, player: Player, hp: number): void {
  player.hp = hp;
  player.phase = "idle";
  player.freeTick = world.tick;
  player.client.bleedOutEndsTick = 0;
}

/** Ends the revive that this player is giving, if any. */
export function stopReviving(world: World, reviver: Player, reason: CancelReason): void {
  for (const player of world.players)
    if (player.client.reviver === reviver.id) cancelRevive(world, player, reason);
}

/** Ends the revive that this player is getting, if any. */
export function cancelRevive(world: World, player: Player, reason: CancelReason): void {
  if (player.client.reviver === NOBODY) return;
  endChannel(player);
  const event = emit(world.events, "reviveCancelled");
  event.player = player.id;
  event.reason = reason;
}

function endChannel({ client }: Player): void {
  client.reviver = NOBODY;
  client.reviveEndsTick = 0;
}

function isInReach(world: World, reviver: Player, target: Player): boolean {
  return reviver.area === target.area && within(reviver, target, world.rules.combat.reviveReach);
}
