// A player who runs out of health: downed, dead, and back at the start.

import type { Area } from "../core/area.ts";
import { type Entity, isPlayer, isStanding, type Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { areaAt, type World } from "../core/world.ts";
import type { Point } from "../math/vector.ts";
import { forgiveKnockback } from "../movement/knockback.ts";
import { teleport } from "../movement/teleport.ts";
import { healInArea } from "./health.ts";
import { cancelRevive, standUp } from "./revive.ts";

/** They are downed if an ally in the same area could come for them, and otherwise they die. */
export function fall(world: World, player: Player): void {
  const { client } = player;
  // A strike that lands in this very tick still counts.
  if (client.landsTick !== world.tick) client.landsTick = 0;
  // Their client stops playing a knockback on learning that they are down.
  forgiveKnockback(player);
  if (player.area.safe) {
    player.hp = world.rules.combat.reviveHp;
  } else if (hasLivingAlly(world, player)) {
    player.phase = "downed";
    client.bleedOutEndsTick = world.tick + world.rules.ticks.bleedOut;
  } else {
    player.phase = "dead";
  }
}

function hasLivingAlly(world: World, player: Player): boolean {
  for (const other of world.players) {
    if (other !== player && other.area === player.area && isStanding(other)) return true;
  }
  return false;
}

export function advanceFallen(world: World, player: Player): void {
  if (player.phase === "dead") {
    respawn(world, player);
  } else if (player.phase === "downed" && world.tick >= player.client.bleedOutEndsTick) {
    cancelRevive(world, player, "bledOut");
    player.phase = "dead";
    player.client.bleedOutEndsTick = 0;
  }
}

function respawn(world: World, player: Player): void {
  const { start } = world.rules;
  standUp(world, player, player.type.hp);
  player.client.landsTick = 0;
  arrive(world, player, areaAt(world, start.area), start);
  const event = emit(world.events, "respawned");
  event.player = player.id;
  event.hp = player.hp;
}

/** Teleports a body. Nobody is downed in a safe area, and nothing that was begun elsewhere is finished there. */
export function arrive(world: World, body: Entity, area: Area, at: Point): void {
  if (area.safe && isPlayer(body)) {
    cancelRevive(world, body, "carriedHome");
    if (body.phase === "downed") standUp(world, body, world.rules.combat.reviveHp);
    body.client.landsTick = 0;
  }
  teleport(world, body, area, at);
  healInArea(body);
}
