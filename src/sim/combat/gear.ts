// A weapon changes the damage and the knockback of its wielder's hits, and armour the damage that they take.
// Gear whose durability has run out is dull, and loses its modifiers.

import type { Entity, Player } from "../core/entity.ts";
import { kitChanged } from "../core/equipment.ts";
import type { GearSlot, Stack } from "../core/inventory.ts";
import type { World } from "../core/world.ts";
import { roundedProduct, roundedRemainder } from "../math/rounding.ts";

/** What a swing deals in place of its own amount, if its caster has a weapon. */
export function weaponDamage(world: World, attacker: Entity, unarmed: number): number {
  const weapon = attacker.client?.kit.weapon;
  const item = weapon && world.rules.items.get(weapon.item);
  return item?.kind === "weapon"
    ? roundedProduct(item.damage, weaponModifier(world, attacker, "damageModifier"))
    : unarmed;
}

export function weaponModifier(
  world: World,
  attacker: Entity | undefined,
  modifier: "damageModifier" | "knockbackModifier",
): number {
  const weapon = attacker?.client?.kit.weapon;
  const item = weapon && world.rules.items.get(weapon.item);
  return weapon && item?.kind === "weapon" && !isDull(weapon) ? item[modifier] : 1;
}

export function afterWornArmor(world: World, victim: Entity, incoming: number): number {
  const armor = victim.client?.kit.armor;
  const item = armor && world.rules.items.get(armor.item);
  if (!armor || item?.kind !== "armor" || isDull(armor)) return incoming;
  return roundedRemainder(incoming, item.damageReduction);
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
