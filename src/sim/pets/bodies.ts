// A pet's body follows from its owner's bond: it comes, goes and crosses here, at the end of each tick.

import { typeIndex } from "../../content/rules.ts";
import { healthShare } from "../abilities/sides.ts";
import { fitMind } from "../ai/tactical/mind.ts";
import { callOff } from "../ai/tactical/pet.ts";
import { freeze } from "../combat/enemy-phases.ts";
import { type Enemy, newEnemy } from "../enemy.ts";
import { emit, type PetChange } from "../events.ts";
import { HOME, petId } from "../ids.ts";
import { copyPoint, type Point, point } from "../math/vector.ts";
import { clearRun, sweep } from "../movement/mover.ts";
import type { Player } from "../player.ts";
import { petOf, terrainAt, typeOf, type World } from "../world.ts";
import type { Bond } from "./bond.ts";

/** How far behind its owner a pet appears. */
const HEEL = 0.8;

export function tendPets(world: World): void {
  for (const player of world.players) {
    const pet = world.pets.length > 0 ? petOf(world, player) : undefined;
    if (player.dock === HOME) player.pet.health = 1;
    if (pet && !tend(world, player, pet)) remove(world, pet);
    if (player.pet.type !== null && player.presence !== "absent" && !petOf(world, player))
      bring(world, player);
  }
}

/** False if the body is to go. */
function tend(world: World, owner: Player, pet: Enemy): boolean {
  const bond = owner.pet;
  if (pet.phase === "dead") {
    if (pet.phaseStartedTick === world.tick) mourn(world, owner);
    return world.tick < pet.phaseEndsTick && pet.dock === owner.dock && bond.type === null;
  }
  if (pet.dock !== owner.dock) {
    bond.order = "follow";
    recall(world, owner, pet);
  }
  if (pet.dock === HOME) pet.hp = typeOf(world, pet).hp;
  bond.health = healthShare(world, pet);
  const type = typeOf(world, pet);
  if (owner.presence !== "absent" && bond.type === type.id && type.pet) return true;
  keepWaits(world, bond, pet);
  announce(world, owner, "dismissed");
  return false;
}

function keepWaits(world: World, bond: Bond, pet: Enemy): void {
  if (!pet.mind) return;
  const { castTick, readyTicks } = pet.mind;
  const ready = new Map(bond.waits?.abilities);
  for (const [index, { id }] of typeOf(world, pet).attacks.entries()) ready.set(id, readyTicks[index] ?? 0);
  bond.waits = { castTick, abilities: [...ready].filter(([, tick]) => tick > world.tick) };
}

function resumeWaits(world: World, { waits }: Bond, pet: Enemy): void {
  if (!pet.mind || !waits) return;
  const ready = new Map(waits.abilities);
  pet.mind.castTick = waits.castTick;
  pet.mind.readyTicks = typeOf(world, pet).attacks.map(({ id }) => ready.get(id) ?? 0);
}

function mourn(world: World, owner: Player): void {
  const bond = owner.pet;
  bond.type = null;
  bond.health = 1;
  bond.readyTick = world.tick + world.rules.ticks.petResummon;
  announce(world, owner, "died");
}

function remove(world: World, pet: Enemy): void {
  world.pets.splice(world.pets.indexOf(pet), 1);
  world.npcs.delete(pet.id);
}

function bring(world: World, owner: Player): void {
  const index = typeIndex(world.rules, owner.pet.type ?? "");
  const type = world.rules.enemyTypes[index];
  // The content may have lost it while its owner was away.
  if (!type?.pet) {
    owner.pet.type = null;
    return;
  }
  const { dock, facing } = owner;
  const spawn = { index: owner.id / 2, type: index, dock, post: owner, facing, patrol: [], dummy: false };
  const pet = newEnemy(spawn, type);
  pet.id = petId(owner.id);
  pet.owner = owner.id;
  pet.hp = Math.max(1, Math.round(type.hp * owner.pet.health));
  fitMind(world, pet);
  resumeWaits(world, owner.pet, pet);
  pet.mode = "follow";
  putAtHeel(world, owner, pet);
  owner.pet.order = "follow";
  world.pets.push(pet);
  world.npcs.set(pet.id, pet);
  announce(world, owner, "summoned");
}

/** Puts a pet beside its owner, wherever it was and whatever it was doing. */
export function recall(world: World, owner: Player, pet: Enemy): void {
  freeze(world, pet);
  callOff(world, pet);
  putAtHeel(world, owner, pet);
  announce(world, owner, "teleported");
}

function putAtHeel(world: World, owner: Player, pet: Enemy): void {
  const terrain = terrainAt(world, owner.dock);
  const heel: Point = point(owner.x - owner.facing.x * HEEL, owner.y - owner.facing.y * HEEL);
  clearRun(terrain, owner, heel);
  pet.dock = owner.dock;
  copyPoint(pet, heel);
  sweep(terrain, pet, point());
}

function announce(world: World, owner: Player, change: PetChange): void {
  const event = emit(world.events, "petChanged");
  event.player = owner.id;
  event.change = change;
}
