import { typeIndex } from "../../content/rules.ts";
import { findStanding, isNpc, isPet } from "../abilities/sides.ts";
import { callOff, setOn } from "../ai/tactical/pet.ts";
import type { ActorId } from "../ids.ts";
import { refuse } from "../items/outcome.ts";
import { copyPoint } from "../math/vector.ts";
import { isStanding, type Player } from "../player.ts";
import { petOf, type World } from "../world.ts";
import type { PetOrder, Stance } from "./bond.ts";

/** The pet comes at the end of the tick, in place of any other. */
export function summonPet(world: World, player: Player, type: string): void {
  const { rules } = world;
  if (!rules.enemyTypes[typeIndex(rules, type)]?.pet) refuse(world, player, "unknownPet");
  else if (world.tick < player.pet.readyTick || !isStanding(player)) refuse(world, player, "petNotReady");
  else player.pet.type = type;
}

export function dismissPet(player: Player): void {
  player.pet.type = null;
}

export function setStance(world: World, player: Player, stance: Stance): void {
  player.pet.stance = stance;
  const pet = petOf(world, player);
  if (pet && pet.hp > 0 && stance === "passive") callOff(world, pet);
}

/** Follow and stay both call the pet off its fight. An order to attack holds in any stance. */
export function orderPet(world: World, player: Player, order: PetOrder, targetId: ActorId): void {
  const pet = petOf(world, player);
  if (!pet || pet.hp === 0) {
    refuse(world, player, "noPet");
    return;
  }
  if (order !== "attack") {
    player.pet.order = order;
    copyPoint(pet.post, pet);
    callOff(world, pet);
    return;
  }
  const target = findStanding(world, pet, targetId);
  if (!target || !isNpc(target) || isPet(target)) {
    refuse(world, player, "noSuchTarget");
    return;
  }
  player.pet.order = order;
  setOn(world, pet, target);
}
