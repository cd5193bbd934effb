// A pet fights as any NPC does. It differs in that its post is its owner, and in taking orders.

import type { Brain } from "../../../content/tactical/brain.ts";
import { isPet } from "../../abilities/sides.ts";
import type { Enemy } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { TICK_HZ } from "../../math/time.ts";
import { copyPoint, directionTo, type Point, within } from "../../math/vector.ts";
import { recall } from "../../pets/bodies.ts";
import type { Player, Target } from "../../player.ts";
import { playerById, typeOf, type World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { leaveFight } from "./engagement.ts";
import { isTactical, type Npc } from "./mind.ts";
import { goTo, stop } from "./route.ts";
import { touchThreat } from "./threat.ts";
import { progressOf } from "./walking.ts";

/** Longer than any run. */
const UNTIL_FURTHER_ORDERS = 1_000_000_000;

/** An owner this close to a foe stands in the way of its blows at the pet. */
const IN_THE_FRAY = 2.5;

export function ownerOf(world: World, pet: Enemy): Player {
  return playerById(world, pet.owner) as Player;
}

/** Ends its fight, and with that an order to attack. */
export function callOff(world: World, pet: Enemy): void {
  const bond = ownerOf(world, pet).pet;
  if (bond.order === "attack") bond.order = "follow";
  if (isTactical(pet)) leaveFight(world, pet);
  setMode(world, pet, bond.order, NOBODY);
}

export function setOn(world: World, pet: Enemy, foe: Enemy): void {
  if (!isTactical(pet)) return;
  const { mind } = pet;
  touchThreat(world, mind, foe.id);
  mind.shunned = [];
  mind.forced = foe.id;
  mind.forcedUntilTick = UNTIL_FURTHER_ORDERS;
  mind.alert = true;
}

/** Writes the side of the target that is away from the pet's owner. False if the owner is well clear anyway. */
export function bearingClearOfOwner(out: Point, world: World, npc: Npc, target: Target): boolean {
  if (!isPet(npc) || !within(ownerOf(world, npc), target, IN_THE_FRAY)) return false;
  copyPoint(out, npc.facing);
  directionTo(out, ownerOf(world, npc), target);
  return true;
}

/** Moves its post along with its owner, and teleports a pet that has been left far behind. */
export function trackOwner(world: World, pet: Npc, { follow }: Brain): void {
  const owner = ownerOf(world, pet);
  if (owner.pet.order === "stay") return;
  if (owner.pet.order === "attack" && pet.mind.forced === NOBODY) owner.pet.order = "follow";
  copyPoint(pet.post, owner);
  if (!within(pet, owner, follow.teleportDistance)) recall(world, owner, pet);
}

/** Out of a fight. It sets off beyond one distance and stops at a shorter, so that it does not dither. */
export function keepUp(world: World, pet: Npc, brain: Brain): void {
  const { route } = pet.mind;
  const { followDistance, stopDistance, wedgedTimeout } = brain.follow;
  const owner = ownerOf(world, pet);
  const staying = owner.pet.order === "stay";
  setMode(world, pet, staying ? "stay" : "follow", NOBODY);
  if (route.result === "none" && within(pet, pet.post, staying ? stopDistance : followDistance)) return;
  if (!staying && route.stalledTicks >= wedgedTimeout * TICK_HZ) {
    recall(world, owner, pet);
    return;
  }
  goTo(world, pet, pet.post, typeOf(world, pet).moveSpeed, staying ? 0 : stopDistance);
  if (progressOf(world, pet, brain) === "arrived") stop(pet);
}
