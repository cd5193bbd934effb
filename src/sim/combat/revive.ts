// The channel is kept on the downed player's row. The host times it, and no progress is ever kept.

import { type CancelReason, emit } from "../events.ts";
import { type ActorId, NOBODY } from "../ids.ts";
import { within } from "../math/vector.ts";
import { isStanding, type Player } from "../player.ts";
import { playerById, type World } from "../world.ts";
import { standUp } from "./life.ts";

export function startRevive(world: World, reviver: Player, targetId: ActorId): void {
  const target = playerById(world, targetId);
  if (target?.state !== "downed" || target.presence !== "present" || target.reviver !== NOBODY) return;
  if (!isStanding(reviver) || reviver.state === "dashing" || !isInReach(world, reviver, target)) return;
  release(world, reviver, "released");
  target.reviver = reviver.id;
  target.reviveEndsTick = world.tick + world.rules.ticks.revive;
  const event = emit(world.events, "reviveStarted");
  event.player = target.id;
  event.reviver = reviver.id;
}

export function advanceRevive(world: World, player: Player): void {
  if (player.reviver === NOBODY) return;
  const reviver = playerById(world, player.reviver);
  if (!reviver || !isInReach(world, reviver, player)) {
    cancelRevive(world, player, "outOfReach");
  } else if (world.tick >= player.reviveEndsTick) {
    endChannel(player);
    standUp(world, player);
    player.hp = world.rules.reviveHp;
    const event = emit(world.events, "revived");
    event.player = player.id;
    event.hp = player.hp;
  }
}

/** Ends the revive that this player is giving, if any. */
export function release(world: World, reviver: Player, reason: CancelReason): void {
  for (const player of world.players) if (player.reviver === reviver.id) cancelRevive(world, player, reason);
}

/** Ends the revive that this player is getting, if any. */
export function cancelRevive(world: World, player: Player, reason: CancelReason): void {
  if (player.reviver === NOBODY) return;
  endChannel(player);
  const event = emit(world.events, "reviveCancelled");
  event.player = player.id;
  event.reason = reason;
}

function endChannel(player: Player): void {
  player.reviver = NOBODY;
  player.reviveEndsTick = 0;
}

function isInReach(world: World, reviver: Player, target: Player): boolean {
  return reviver.dock === target.dock && within(reviver, target, world.rules.content.combat.reviveReach);
}
