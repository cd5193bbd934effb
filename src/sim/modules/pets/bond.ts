// A pet is a follower that a player summons. The AI knows how to follow; this module says who has which pet.

import type { EntityType } from "../../core/definitions/index.ts";
import type { Player } from "../../core/entity.ts";
import { type EntityId, npcId } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";

declare module "../../core/definitions/index.ts" {
  interface Definitions {
    readonly pets?: { readonly types: ReadonlyMap<string, EntityType>; readonly resummonTicks: number };
  }
}

declare module "../../core/world.ts" {
  interface World {
    /** By player, for those who have summoned a pet in this run. */
    bonds?: Map<EntityId, Bond>;
  }
}

/** A player's side of having a pet. It outlasts the pet's body, which goes whenever its master's does. */
export interface Bond {
  /** The id of the pet that the player wants beside them. */
  type: string | null;
  /** The share of health that the next pet comes with, so that summoning anew heals nothing. */
  health: number;
  /** When a pet can be summoned again, after one has died. */
  readyTick: number;
  // What dismissed pets were waiting for, so that summoning anew ends no cooldown.
  freeTick: number;
  cooldowns: [ability: string, readyTick: number][];
}

export type SavedBonds = [player: EntityId, bond: Bond][];

/** Made if need be. */
export function bondOf(world: World, player: Player): Bond {
  world.bonds ??= new Map();
  const bond = world.bonds.get(player.id) ?? {
    type: null,
    health: 1,
    readyTick: 0,
    freeTick: 0,
    cooldowns: [],
  };
  world.bonds.set(player.id, bond);
  return bond;
}

export function petReadyTick(world: World, player: Player): number {
  return world.bonds?.get(player.id)?.readyTick ?? 0;
}

export function forgetBond(world: World, player: EntityId): void {
  world.bonds?.delete(player);
}

export function saveBonds({ bonds }: World): SavedBonds | undefined {
  return bonds && [...bonds];
}

export function restoreBonds(world: World, saved: SavedBonds | undefined): void {
  world.bonds = saved && new Map(saved);
}

/** A pet is numbered in the first lane, by its master's number. No area numbers its enemies that low in that lane. */
export function petId(master: Player): EntityId {
  return npcId(0, master.index);
}
