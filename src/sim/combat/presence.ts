// Players come and go, and their bodies stay in the fight a little longer.

import { RANDOM_STATES } from "../core/blackboard.ts";
import { isCharging } from "../core/caster.ts";
import { classNamed } from "../core/definitions/class.ts";
import { addEntity, playerById, removeEntities } from "../core/entities.ts";
import { type Entity, newPlayer, type Player } from "../core/entity.ts";
import type { EntityId } from "../core/ids.ts";
import { fitKit, type Kit } from "../core/inventory.ts";
import { areaAt, type World } from "../core/world.ts";
import { randomFrom } from "../math/random.ts";
import { fullBudget } from "../movement/move-budget.ts";
import { teleport } from "../movement/teleport.ts";
import { cancelPlayerCast } from "./phases.ts";
import { cancelRevive, stopReviving } from "./revive.ts";

/** A first join makes a player at the start. A rejoin finds them as time has left them. */
export function join(world: World, id: EntityId, name: string, kit: Kit): Player {
  const player = playerById(world, id) ?? addPlayer(world, id, kit);
  const { client } = player;
  client.name = name;
  client.presence = "present";
  // Each connection numbers its casts afresh.
  client.strikeId = -1;
  client.serial = 0;
  client.castSerial = 0;
  if (isCharging(player)) cancelPlayerCast(player);
  // If this socket replaces another, that one never sent its release.
  stopReviving(world, player, "disconnected");
  // The new epoch voids the moves of the last connection.
  teleport(world, player, player.area, player);
  return player;
}

function addPlayer(world: World, id: EntityId, kit: Kit): Player {
  const { player: type, start, bag } = world.rules;
  const identity = { id, index: id / 2, team: "players", type, area: areaAt(world, start.area) } as const;
  const player = newPlayer(
    identity,
    start,
    fitKit(kit, bag.slots),
    classNamed(world.rules, world.rules.defaultClass),
  );
  player.client.random = Math.floor(randomFrom(world.record.seed, id, "player")() * RANDOM_STATES);
  player.client.moveBudget = fullBudget(world, player);
  addEntity(world, player);
  return player;
}

/** The body stays a moment, so that pulling the plug dodges nothing. */
export function leave(world: World, player: Player): void {
  player.client.presence = "lingering";
  player.client.bodyGoesTick = world.tick + world.rules.ticks.disconnectLinger;
  stopReviving(world, player, "disconnected");
  cancelRevive(world, player, "disconnected");
}

/** Takes someone who has left out of the run, with their follower if that is still there. */
export function removePlayer(world: World, id: EntityId): void {
  removeEntities(world, world.players, (player) => player.id === id);
  removeEntities(world, world.followers, (follower) => follower.ai.master === id);
}

/**
 * The host has restarted. Bodies stay, unhurt by anything, while their clients find the way back. They are
 * still targets, or every enemy would give up and heal.
 */
export function awaitClients(world: World, ticks: number): void {
  for (const player of world.players) {
    if (player.client.presence !== "present") continue;
    leave(world, player);
    player.client.presence = "awaited";
    player.client.bodyGoesTick = world.tick + ticks;
  }
}

export function isAwaited(entity: Entity): boolean {
  return entity.client?.presence === "awaited";
}

export function advancePresence(world: World, { client }: Player): void {
  if (client.presence !== "present" && world.tick >= client.bodyGoesTick) client.presence = "absent";
}
