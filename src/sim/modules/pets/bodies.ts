// A pet's body follows from its master's bond: it comes, goes and changes area here, at the end of each tick.

import { announceFollower, putAtHeel, recall } from "../../ai/tactical/follower.ts";
import { fitBlackboard } from "../../ai/tactical/reset.ts";
import { healInArea, setHealth } from "../../combat/health.ts";
import { readyTickOf } from "../../core/caster.ts";
import { addEntity, followerOf, removeEntities } from "../../core/entities.ts";
import { healthShare, type Npc, newNpc, type Player } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { copyPoint } from "../../math/vector.ts";
import { type Bond, petId } from "./bond.ts";

export function tendPets(world: World): void {
  if (!world.bonds) return;
  for (const player of world.players) {
    const bond = world.bonds.get(player.id);
    if (!bond) continue;
    if (player.area.heals) bond.health = 1;
    const pet = followerOf(world, player);
    if (pet && !tend(world, player, bond, pet)) remove(world, pet);
    if (bond.type !== null && player.client.presence !== "absent" && !followerOf(world, player))
      bring(world, player, bond);
  }
}

/** For a run's reset. Each pet then comes anew beside its master, whole. */
export function resetPets(world: World): void {
  removeEntities(world, world.followers, () => true);
  for (const bond of world.bonds?.values() ?? [])
    Object.assign(bond, { health: 1, readyTick: 0, freeTick: 0, cooldowns: [] } satisfies Partial<Bond>);
}

/** False if the body is to go. */
function tend(world: World, master: Player, bond: Bond, pet: Npc): boolean {
  if (pet.phase === "dead") {
    // This runs twice in a tick in which a script acts, and the death is told once.
    const readyTick = world.tick + (world.rules.pets?.resummonTicks ?? 0);
    if (pet.phaseStartedTick === world.tick && bond.readyTick !== readyTick)
      onPetDied(world, master, bond, readyTick);
    return world.tick < pet.phaseEndsTick && pet.area === master.area && bond.type === null;
  }
  if (pet.area !== master.area) {
    master.client.order = "follow";
    recall(world, pet);
  }
  healInArea(pet);
  bond.health = healthShare(pet);
  const wanted = bond.type === pet.type.id && world.rules.pets?.types.has(bond.type);
  if (wanted && master.client.presence !== "absent") return true;
  keepCooldowns(world, bond, pet);
  announceFollower(world, master.id, "dismissed");
  return false;
}

function keepCooldowns(world: World, bond: Bond, pet: Npc): void {
  const ready = new Map(bond.cooldowns);
  for (const ability of pet.type.abilities) ready.set(ability.id, readyTickOf(pet, ability));
  bond.freeTick = pet.freeTick;
  bond.cooldowns = [...ready].filter(([, tick]) => tick > world.tick);
}

function onPetDied(world: World, master: Player, bond: Bond, readyTick: number): void {
  bond.type = null;
  bond.health = 1;
  bond.readyTick = readyTick;
  announceFollower(world, master.id, "died");
}

function remove(world: World, pet: Npc): void {
  removeEntities(world, world.followers, (follower) => follower === pet);
}

function bring(world: World, master: Player, bond: Bond): void {
  const type = world.rules.pets?.types.get(bond.type ?? "");
  // The content may have lost it while its master was away.
  if (!type) {
    bond.type = null;
    return;
  }
  const { index, team, area } = master;
  const pet = newNpc({ id: petId(master), index, team, type, area }, master);
  copyPoint(pet.facing, master.facing);
  pet.ai.master = master.id;
  setHealth(pet, Math.max(1, Math.round(type.hp * bond.health)));
  fitBlackboard(world, pet);
  const ready = new Map(bond.cooldowns);
  pet.freeTick = bond.freeTick;
  pet.readyTicks = type.abilities.map(({ id }) => ready.get(id) ?? 0);
  pet.ai.mode = "follow";
  master.client.order = "follow";
  addEntity(world, pet);
  putAtHeel(world, pet);
  announceFollower(world, master.id, "summoned");
}
