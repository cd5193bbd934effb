// Players and enemies, as a handler sees them.

import { didYouMean, show } from "../../faults/wording.ts";
import type { Enemy } from "../enemy.ts";
import { type ActorId, actorName, HOME } from "../ids.ts";
import { addItems, copyStack, countOf, removeItems, type Slots } from "../items/kit.ts";
import { kitChanged } from "../items/outcome.ts";
import { isStanding, type Player } from "../player.ts";
import { typeOf, type World } from "../world.ts";
import type { GameEnemy, GamePlayer } from "./api.ts";

/** In a scenario, handlers know actors by the scenario's ids, so its script and its output can name them. */
export function idFor(world: World, id: ActorId): string {
  return world.stage.names?.[id] ?? actorName(id);
}

/** A copy for a handler to change. The row is untouched until `commit`. */
export function draftPlayer(world: World, row: Player): { player: GamePlayer; commit(): void } {
  const { rules } = world;
  const { maxHp } = rules.content.combat;
  let hp = row.hp;
  let slots: Slots = row.kit.slots;
  const checkItem = (item: string, count: number): void => {
    if (!rules.items.has(item))
      throw new RangeError(
        `${show(item)} is not in items.json.${didYouMean(`${item}`, [...rules.items.keys()])}`,
      );
    checkAmount(count);
  };
  const player: GamePlayer = {
    ...placeOf(world, row),
    name: row.name,
    state: row.state,
    weapon: row.kit.weapon?.item ?? null,
    armor: row.kit.armor?.item ?? null,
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
      row.hp = hp;
      if (slots === row.kit.slots) return;
      row.kit.slots = slots;
      kitChanged(world, row);
    },
  };
}

export function showEnemy(world: World, row: Enemy): GameEnemy {
  const { id: type, hp: maxHp } = typeOf(world, row);
  return Object.freeze({ ...placeOf(world, row), type, hp: row.hp, maxHp, phase: row.phase });
}

function placeOf(world: World, { id, x, y, dock }: Player | Enemy) {
  return { id: idFor(world, id), x, y, dock: dock === HOME ? null : dock };
}

function checkAmount(amount: number): void {
  if (!Number.isSafeInteger(amount) || amount < 0)
    throw new RangeError(`An amount must be a whole number from 0 up, and ${show(amount)} is not.`);
}
