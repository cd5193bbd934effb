import { cancelRevive, release } from "./combat/revive.ts";
import { type ActorId, petId } from "./ids.ts";
import { fitKit, type Kit } from "./items/kit.ts";
import { pointFrom } from "./math/vector.ts";
import { fullBudget, teleport } from "./movement/owner-moves.ts";
import { newPlayer, type Player } from "./player.ts";
import { playerById, type World } from "./world.ts";

/** A first join makes a row at home. A rejoin finds the row as time has left it. */
export function join(world: World, id: ActorId, name: string, kit: Kit): Player {
  const player = playerById(world, id) ?? addRow(world, id, kit);
  if (isAwaited(player)) player.invulnerableUntilTick = 0;
  player.name = name;
  player.presence = "present";
  // Swings are numbered within a connection, and the last connection's moves must not count.
  player.swing.id = -1;
  // A socket that was replaced never left, and its successor holds no key down.
  release(world, player, "disconnected");
  teleport(player, player.dock, player);
  return player;
}

function addRow(world: World, id: ActorId, kit: Kit): Player {
  const { combat, movement, harvest, home } = world.rules.content;
  const player = newPlayer(id, fitKit(kit, harvest.bagSlots));
  player.hp = combat.maxHp;
  player.radius = movement.radius;
  player.moveBudget = fullBudget(world, player);
  Object.assign(player, pointFrom(home.spawn));
  world.players.push(player);
  world.players.sort((a, b) => a.id - b.id);
  return player;
}

/** The body stays a moment, so that pulling the plug dodges nothing. */
export function leave(world: World, player: Player): void {
  player.presence = "lingering";
  player.bodyGoesTick = world.tick + world.rules.ticks.disconnectLinger;
  release(world, player, "disconnected");
  cancelRevive(world, player, "disconnected");
}

/** Takes the row of someone who has left out of the run, with their pet if it has yet to follow them. */
export function forget(world: World, id: ActorId): void {
  world.players = world.players.filter((player) => player.id !== id);
  world.pets = world.pets.filter((pet) => pet.owner !== id);
  world.npcs.delete(petId(id));
}

/**
 * The host has restarted. Bodies stay, unhurt by anything, while their owners find the way back. They are
 * still targets, or every guard would give up and heal.
 */
export function awaitOwners(world: World, ticks: number): void {
  for (const player of world.players) {
    if (player.presence !== "present") continue;
    leave(world, player);
    player.bodyGoesTick = world.tick + ticks;
    player.invulnerableUntilTick = player.bodyGoesTick;
  }
}

export function isAwaited(player: Player): boolean {
  return player.presence === "lingering" && player.invulnerableUntilTick === player.bodyGoesTick;
}

export function advancePresence(world: World, player: Player): void {
  if (player.presence === "lingering" && world.tick >= player.bodyGoesTick) player.presence = "absent";
}
