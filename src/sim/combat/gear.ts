// A weapon changes the damage and the knockback of its wielder's hits, and armour the damage that they take.
// Gear whose durability has run out is dull, and loses its modifiers.

import type { Entity, Player } from "../core/entity.ts";
import { kitChanged } from "../core/equipment.ts";
import type { GearSlot, Stack } from "../core/inventory.ts";
import type { World } from "../core/world.ts";
import { roundedProduct, roundedRemainder } from "../math/rounding.ts";

/** A weapon's damage takes the place of the ability's. */
export function withWeapon(world: World, attacker: Entity, unarmed: number): number {
  const weapon = attacker.client?.kit.weapon;
  const item = weapon && world.rules.items.get(weapon.item);
  if (!weapon || item?.kind !== "weapon") return unarmed;
  return isDull(weapon) ? item.damage : roundedProduct(item.damage, item.damageModifier);
}

export function afterWornArmor(world: World, victim: Entity, incoming: number): number {
  const armor = victim.client?.kit.armor;
  const item = armor && world.rules.items.get(armor.item);
  if (!armor || item?.kind !== "armor" || isDull(armor)) return incoming;
  return roundedRemainder(incoming, item.damageReduction);
}

export function knockbackModifier(world: World, attacker: Entity | undefined): number {
  const weapon = attacker?.client?.kit.weapon;
  const item = weapon && world.rules.items.get(weapon.item);
  return weapon && item?.kind === "weapon" && !isDull(weapon) ? item.knockbackModifier : 1;
}

function isDull(stack: Stack): boolean {
  return !stack.durability;
}

export function wear(world: World, player: Player, gear: GearSlot): void {
  const stack = player.client.kit[gear];
  if (!stack?.durability || world.rules.items.get(stack.item)?.kind !== gear) return;
  stack.durability--;
  kitChanged(world, player, true);
}
