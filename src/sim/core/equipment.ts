// What a player can do with their own bag.

import type { Player } from "./entity.ts";
import { emit, refuse } from "./events.ts";
import type { GearSlot } from "./inventory.ts";
import type { World } from "./world.ts";

/** Swaps a slot with what is worn, so it needs no free room. */
export function equip(world: World, player: Player, slot: number): void {
  const { kit } = player.client;
  const stack = kit.slots[slot];
  const kind = stack && world.rules.items.get(stack.item)?.kind;
  if (!stack || (kind !== "weapon" && kind !== "armor")) {
    refuse(world.events, player.id, stack ? "notGear" : "emptySlot");
    return;
  }
  kit.slots[slot] = kit[kind];
  kit[kind] = stack;
  kitChanged(world, player, true);
}

export function unequip(world: World, player: Player, gear: GearSlot): void {
  const { kit } = player.client;
  const slot = kit.slots.indexOf(null);
  if (!kit[gear] || slot < 0) {
    refuse(world.events, player.id, kit[gear] ? "bagFull" : "emptySlot");
    return;
  }
  kit.slots[slot] = kit[gear];
  kit[gear] = null;
  kitChanged(world, player, true);
}

/** The way out of a bag that is full of the wrong things. */
export function discard(world: World, player: Player, slot: number): void {
  const { slots } = player.client.kit;
  if (!slots[slot]) {
    refuse(world.events, player.id, "emptySlot");
    return;
  }
  slots[slot] = null;
  kitChanged(world, player);
}

/** Tells the session that a kit needs saving and sending. It may wait to be saved if it holds the same items. */
export function kitChanged(world: World, player: Player, sameItems = false): void {
  const event = emit(world.events, "kitChanged");
  event.player = player.id;
  event.sameItems = sameItems;
}
