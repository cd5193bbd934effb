import type { ItemDefinitions } from "./definitions/index.ts";

/** Gear never stacks, and alone has a durability. */
export interface Stack {
  item: string;
  count: number;
  durability?: number;
}

export type GearSlot = "weapon" | "armor";

/** All that a player owns. An item that the content has lost stays in it, and does nothing. */
export interface Kit extends Record<GearSlot, Stack | null> {
  slots: Slots;
}

export type Slots = (Stack | null)[];

export function emptyKit(): Kit {
  return { slots: [], weapon: null, armor: null };
}

/** A copy with at least `bagSlots` slots. A bag that has shrunk keeps its extra slots while they are in use. */
export function fitKit(kit: Kit, bagSlots: number): Kit {
  const length = Math.max(bagSlots, kit.slots.findLastIndex((stack) => stack !== null) + 1);
  const slots = Array.from({ length }, (_, slot) => copyStack(kit.slots[slot]));
  return { slots, weapon: copyStack(kit.weapon), armor: copyStack(kit.armor) };
}

export function copyStack(stack: Stack | null | undefined): Stack | null {
  return stack ? { ...stack } : null;
}

export function countOf(slots: Slots, item: string): number {
  return slots.reduce((sum, stack) => sum + (stack?.item === item ? stack.count : 0), 0);
}

/** One fresh unit of an item. */
export function newStack(rules: ItemDefinitions, id: string): Stack {
  const item = rules.items.get(id);
  return item && item.kind !== "resource"
    ? { item: id, count: 1, durability: item.durability }
    : { item: id, count: 1 };
}

function stackSizeOf(rules: ItemDefinitions, item: string): number {
  return rules.items.get(item)?.kind === "resource" ? rules.bag.maxStack : 1;
}

/** How many of an item would fit. */
export function roomFor(rules: ItemDefinitions, slots: Slots, item: string): number {
  const stackSize = stackSizeOf(rules, item);
  let room = 0;
  for (const stack of slots)
    if (!stack || stack.item === item) room += Math.max(0, stackSize - (stack?.count ?? 0));
  return room;
}

/** Adds as many as fit, topping up stacks before it opens a slot. Returns how many that was. */
export function addItems(rules: ItemDefinitions, slots: Slots, item: string, count: number): number {
  const stackSize = stackSizeOf(rules, item);
  let left = count;
  for (const stack of slots) {
    if (stack?.item !== item) continue;
    const added = Math.max(0, Math.min(left, stackSize - stack.count));
    stack.count += added;
    left -= added;
  }
  for (let slot = slots.indexOf(null); slot >= 0 && left > 0; slot = slots.indexOf(null)) {
    const added = Math.min(left, stackSize);
    slots[slot] = { ...newStack(rules, item), count: added };
    left -= added;
  }
  return count - left;
}

/** Takes from the last stacks first, which are the least full. The caller has checked that there are enough. */
export function removeItems(slots: Slots, item: string, count: number): void {
  let left = count;
  for (let slot = slots.length - 1; slot >= 0 && left > 0; slot--) {
    const stack = slots[slot];
    if (stack?.item !== item) continue;
    const removed = Math.min(left, stack.count);
    stack.count -= removed;
    left -= removed;
    if (stack.count === 0) slots[slot] = null;
  }
}
