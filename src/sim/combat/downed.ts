// A player who runs out of health: downed, dead, and back at the start unless the game has them wait.

import type { Area } from "../core/area.ts";
import { abilityOf, isCasting } from "../core/caster.ts";
import { BUILT_IN_ABILITIES, isBuiltIn } from "../core/definitions/class.ts";
import { type Entity, isPlayer, isStanding, type Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { areaAt, type World } from "../core/world.ts";
import { copyPoint, type Point } from "../math/vector.ts";
import { forgiveKnockback } from "../movement/knockback.ts";
import { teleport } from "../movement/teleport.ts";
import { healInArea } from "./health.ts";
import { dropCast } from "./phases.ts";
import { cancelRevive, reviveHpOf, standUp } from "./revive.ts";

/** They are downed if an ally in the same area could come for them, and otherwise they die. */
export function fall(world: World, player: Player): void {
  const { client } = player;
  // A cast that lands in this very tick still counts.
  if (client.landsTick !== world.tick) client.landsTick = 0;
  // Their client stops playing a knockback on learning that they are down.
  forgiveKnockback(player);
  if (player.area.safe) {
    player.hp = reviveHpOf(world, player);
    if (player.phase === "telegraph" && isCastingForClass(player)) dropCast(player);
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
    if (world.rules.onDeath === "respawn") respawn(world, player);
  } else if (player.phase === "downed" && world.tick >= player.client.bleedOutEndsTick) {
    cancelRevive(world, player, "bledOut");
    player.phase = "dead";
    player.client.bleedOutEndsTick = 0;
  }
}

/** Tells once that no player with a body is standing, however long that lasts. */
export function noticeWipe(world: World): void {
  let hasFallen = false;
  for (const player of world.players) {
    if (isStanding(player)) {
      world.wiped = false;
      return;
    }
    hasFallen ||= player.client.presence !== "absent";
  }
  if (!hasFallen || world.wiped) return;
  world.wiped = true;
  emit(world.events, "partyWiped");
}

/** As a run's reset leaves them. */
export function resetPlayer(world: World, player: Player): void {
  cancelRevive(world, player, "interrupted");
  player.effects = [];
  player.readyTicks.fill(0, BUILT_IN_ABILITIES);
  player.client.zones = [];
  returnToStart(world, player);
  world.wiped = false;
}

function returnToStart(world: World, player: Player): void {
  const { start } = world.rules;
  standUp(world, player, player.maxHp);
  player.client.landsTick = 0;
  player.client.energy = player.client.class.maxEnergy;
  arrive(world, player, areaAt(world, start.area), start);
}

function respawn(world: World, player: Player): void {
  returnToStart(world, player);
  const event = emit(world.events, "respawned");
  event.player = player.id;
  event.hp = player.hp;
}

/** Teleports a body. Nobody is downed in a safe area, and nothing that was begun elsewhere is finished there. */
export function arrive(world: World, body: Entity, area: Area, at: Point): void {
  if (area.safe && isPlayer(body)) {
    cancelRevive(world, body, "carriedHome");
    if (body.phase === "downed") standUp(world, body, reviveHpOf(world, body));
    body.client.landsTick = 0;
  }
  if (isPlayer(body) && isCastingForClass(body)) {
    // A class's cast may be aimed at a point, which means nothing in another area.
    if (area.safe || area !== body.area) dropCast(body);
    // The host follows a lunge's line by itself, and would go on hitting what lies on it.
    else if (body.phase === "active" && abilityOf(body).shape === "lunge")
      copyPoint(body.cast.to, body.cast.from);
  }
  teleport(world, body, area, at);
  healInArea(body);
}

function isCastingForClass(player: Player): boolean {
  return isCasting(player) && !isBuiltIn(abilityOf(player));
}
