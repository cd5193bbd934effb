// Gear reaches combat by two hooks, a damage modifier and a damage reduction. Dull gear has neither.

import type { SharedRules } from "../../content/shared-rules.ts";
import { roundedProduct, roundedRemainder } from "../math/rounding.ts";
import type { Player } from "../player.ts";
import type { World } from "../world.ts";
import type { GearSlot, Kit, Stack } from "./kit.ts";
import { kitChanged, refuse } from "./outcome.ts";

export function damageDealt(rules: SharedRules, { weapon }: Kit): number {
  const item = weapon && rules.items.get(weapon.item);
  if (!weapon || item?.kind !== "weapon") return rules.content.combat.unarmedDamage;
  return isDull(weapon) ? item.damage : roundedProduct(item.damage, item.damageModifier);
}

export function damageTaken(rules: SharedRules, { armor }: Kit, incoming: number): number {
  const item = armor && rules.items.get(armor.item);
  if (!armor || item?.kind !== "armor" || isDull(armor)) return incoming;
  return roundedRemainder(incoming, item.damageReduction);
}

export function knockbackModifier(rules: SharedRules, { weapon }: Kit): number {
  const item = weapon && rules.items.get(weapon.item);
  return weapon && item?.kind === "weapon" && !isDull(weapon) ? item.knockbackModifier : 1;
}

function isDull(stack: Stack): boolean {
  return !stack.durability;
}

export function wear(world: World, player: Player, gear: GearSlot): void {
  const stack = player.kit[gear];
  if (!stack?.durability || world.rules.items.get(stack.item)?.kind !== gear) return;
  stack.durability--;
  kitChanged(world, player, true);
}

/** Swaps a slot with what is worn, so it needs no free room. */
export function equip(world: World, player: Player, slot: number): void {
  const { kit } = player;
  const stack = kit.slots[slot];
  const kind = stack && world.rules.items.get(stack.item)?.kind;
  if (!stack || (kind !== "weapon" && kind !== "armor")) {
    refuse(world, player, stack ? "notGear" : "emptySlot");
    return;
  }
  kit.slots[slot] = kit[kind];
  kit[kind] = stack;
  kitChanged(world, player, true);
}

export function unequip(world: World, player: Player, gear: GearSlot): void {
  const { kit } = player;
  const slot = kit.slots.indexOf(null);
  if (!kit[gear] || slot < 0) {
    refuse(world, player, kit[gear] ? "bagFull" : "emptySlot");
    return;
  }
  kit.slots[slot] = kit[gear];
  kit[gear] = null;
  kitChanged(world, player, true);
}

/** The way out of a bag that is full of the wrong things. */
export function discard(world: World, player: Player, slot: number): void {
  if (!player.kit.slots[slot]) {
    refuse(world, player, "emptySlot");
    return;
  }
  player.kit.slots[slot] = null;
  kitChanged(world, player);
}
