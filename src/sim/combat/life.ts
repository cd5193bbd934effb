// Downed, dead, and back at home.

import { emit } from "../events.ts";
import { HOME } from "../ids.ts";
import { type Point, pointFrom } from "../math/vector.ts";
import { teleport } from "../movement/owner-moves.ts";
import { forgiveShove } from "../movement/shove.ts";
import { isStanding, type Player } from "../player.ts";
import type { World } from "../world.ts";
import { cancelRevive } from "./revive.ts";

/** A player at 0 HP is downed if an ally on the same land could come for them, and otherwise dies. */
export function fall(world: World, player: Player): void {
  // A swing that lands in this very tick still counts.
  if (player.swing.resolveTick !== world.tick) player.swing.resolveTick = 0;
  // Their owner stops playing a shove on learning that they are down.
  forgiveShove(player);
  if (player.dock === HOME) {
    player.hp = world.rules.reviveHp;
  } else if (hasLivingAlly(world, player)) {
    player.state = "downed";
    player.bleedOutEndsTick = world.tick + world.rules.ticks.bleedOut;
  } else {
    player.state = "dead";
  }
}

function hasLivingAlly(world: World, player: Player): boolean {
  for (const other of world.players) {
    if (other !== player && other.dock === player.dock && isStanding(other)) return true;
  }
  return false;
}

export function advanceLife(world: World, player: Player): void {
  if (player.state === "dead") {
    respawn(world, player);
  } else if (player.state === "downed" && world.tick >= player.bleedOutEndsTick) {
    cancelRevive(world, player, "bledOut");
    player.state = "dead";
    player.bleedOutEndsTick = 0;
  }
}

function respawn(world: World, player: Player): void {
  standUp(world, player);
  arriveHome(world, player, pointFrom(world.rules.content.home.spawn));
  const event = emit(world.events, "respawned");
  event.player = player.id;
  event.hp = player.hp;
}

export function standUp(world: World, player: Player): void {
  player.state = "idle";
  player.freeTick = world.tick;
  player.bleedOutEndsTick = 0;
}

/** Nobody is downed at home, and nothing that was begun on a land is finished there. */
export function arriveHome(world: World, player: Player, at: Point): void {
  cancelRevive(world, player, "carriedHome");
  if (player.state === "downed") standUp(world, player);
  player.swing.resolveTick = 0;
  teleport(player, HOME, at);
  healAtHome(world, player);
}

/** Home is the only place where health comes back by itself. */
export function healAtHome(world: World, player: Player): void {
  if (player.dock === HOME && player.state !== "dead") player.hp = world.rules.content.combat.maxHp;
}

export function announceStates(world: World): void {
  for (const player of world.players) {
    if (player.state === player.announcedState) continue;
    player.announcedState = player.state;
    const event = emit(world.events, "playerState");
    event.player = player.id;
    event.state = player.state;
  }
}
