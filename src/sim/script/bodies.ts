import { didYouMean, show } from "../../faults/wording.ts";
import { setHealth } from "../combat/health.ts";
import { type NpcPhase, playerStateOf } from "../core/caster.ts";
import { type Entity, isStanding, type Npc, type Player } from "../core/entity.ts";
import { kitChanged } from "../core/equipment.ts";
import { type EntityId, entityName } from "../core/ids.ts";
import { addItems, copyStack, countOf, removeItems, type Slots } from "../core/inventory.ts";
import type { World } from "../core/world.ts";
import { shownDock } from "../modules/tide/index.ts";
import type { GameEnemy, GamePlayer } from "./api.ts";

/** In a scenario, handlers know entities by the scenario's ids, so its script and its output can name them. */
export function idFor(world: World, id: EntityId): string {
  return world.names?.[id] ?? entityName(id);
}

/** A copy for a handler to change. The entity is untouched until `commit`. */
export function draftPlayer(world: World, row: Player): { player: GamePlayer; commit(): void } {
  const { rules } = world;
  const { kit, name } = row.client;
  const maxHp = row.type.hp;
  let hp = row.hp;
  let slots: Slots = kit.slots;
  const checkItem = (item: string, count: number): void => {
    if (!rules.items.has(item))
      throw new RangeError(
        `${show(item)} is not in items.json.${didYouMean(`${item}`, [...rules.items.keys()])}`,
      );
    checkAmount(count);
  };
  const player: GamePlayer = {
    ...placeOf(world, row),
    name,
    state: playerStateOf(row),
    weapon: kit.weapon?.item ?? null,
    armor: kit.armor?.item ?? null,
    maxHp,
    get hp() {
      return hp;
    },
    count(item) {
      checkItem(item, 0);
      return countOf(slots, item);
    },
    give(item, count = 1) {
      checkItem(item, count);
      const fuller = slots.map(copyStack);
      if (addItems(rules, fuller, item, count) < count) return false;
      slots = fuller;
      return true;
    },
    take(item, count = 1) {
      checkItem(item, count);
      if (countOf(slots, item) < count) return false;
      slots = slots.map(copyStack);
      removeItems(slots, item, count);
      return true;
    },
    heal(amount) {
      checkAmount(amount);
      const gained = isStanding(row) ? Math.min(amount, maxHp - hp) : 0;
      hp += gained;
      return gained;
    },
  };
  return {
    // Frozen, so that `player.x = 3` is an error rather than nothing.
    player: Object.freeze(player),
    commit() {
      setHealth(row, hp);
      if (slots === kit.slots) return;
      kit.slots = slots;
      kitChanged(world, row);
    },
  };
}

export function showEnemy(world: World, row: Npc): GameEnemy {
  const { id: type, hp: maxHp } = row.type;
  return Object.freeze({ ...placeOf(world, row), type, hp: row.hp, maxHp, phase: row.phase as NpcPhase });
}

function placeOf(world: World, body: Entity) {
  return {
    id: idFor(world, body.id),
    x: body.x,
    y: body.y,
    dock: shownDock(world, body),
  };
}

function checkAmount(amount: number): void {
  if (!Number.isSafeInteger(amount) || amount < 0)
    throw new RangeError(`An amount must be a whole number from 0 up, and ${show(amount)} is not.`);
}
