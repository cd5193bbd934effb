import { callOff } from "../../ai/tactical/disengage.ts";
import { orderAttack } from "../../ai/tactical/follower.ts";
import type { FollowerOrder, Stance } from "../../core/client-control.ts";
import { findStanding, followerOf } from "../../core/entities.ts";
import { isStanding, type Player } from "../../core/entity.ts";
import { refuse } from "../../core/events.ts";
import type { EntityId } from "../../core/ids.ts";
import { areFoes } from "../../core/teams.ts";
import type { World } from "../../core/world.ts";
import { copyPoint } from "../../math/vector.ts";
import { bondOf, petReadyTick } from "./bond.ts";

/** The pet comes at the end of the tick, in place of any other. */
export function summonPet(world: World, player: Player, type: string): void {
  if (!world.rules.pets?.types.has(type)) refuse(world.events, player.id, "unknownPet");
  else if (world.tick < petReadyTick(world, player) || !isStanding(player))
    refuse(world.events, player.id, "petNotReady");
  else bondOf(world, player).type = type;
}

export function dismissPet(world: World, player: Player): void {
  bondOf(world, player).type = null;
}

export function setStance(world: World, player: Player, stance: Stance): void {
  player.client.stance = stance;
  const pet = followerOf(world, player);
  if (pet && pet.hp > 0 && stance === "passive") callOff(world, pet);
}

/** Follow and stay both call the pet off its fight. An order to attack holds in any stance. */
export function orderPet(world: World, player: Player, order: FollowerOrder, targetId: EntityId): void {
  const pet = followerOf(world, player);
  if (!pet || pet.hp === 0) {
    refuse(world.events, player.id, "noPet");
    return;
  }
  if (order !== "attack") {
    player.client.order = order;
    copyPoint(pet.ai.post, pet);
    callOff(world, pet);
    return;
  }
  const target = findStanding(world, pet, targetId);
  if (!target || !areFoes(pet, target)) {
    refuse(world.events, player.id, "noSuchTarget");
    return;
  }
  player.client.order = order;
  orderAttack(world, pet, target);
}
