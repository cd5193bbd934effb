// Classes, and each ability as a player casts it. Clients compile these too, without the actions.

import type { Ability } from "../../sim/core/definitions/ability.ts";
import {
  BUILT_IN_ABILITIES,
  type ClassDefinitions,
  loadoutOf,
  type PlayerClass,
} from "../../sim/core/definitions/class.ts";
import { sortedEntries } from "../../sim/math/hash.ts";
import { TICK_HZ, ticksFromMs } from "../../sim/math/time.ts";
import type { ClassContent } from "../schema/class.ts";
import type { PublicAbility } from "./abilities.ts";
import { compileOutline, newAbility, type PublicAttack } from "./outline.ts";
import { WEAR } from "./player-abilities.ts";

interface Settings {
  abilities: Record<string, PublicAbility>;
  classes?: Record<string, ClassContent>;
  combat: { maxHp: number };
  movement: { moveSpeed: number };
}

type Actions = Readonly<Record<string, Pick<Ability, "onHit" | "onFire">>>;

export function compileClasses(
  { abilities, classes = {}, combat, movement }: Settings,
  { swing, dash }: Record<"swing" | "dash", Ability>,
  actions: Actions = {},
): ClassDefinitions {
  const playerAbilities = new Map([swing, dash].map((ability) => [ability.id, ability]));
  for (const [place, [id, ability]] of sortedEntries(abilities).entries()) {
    if (ability.attack)
      playerAbilities.set(
        id,
        compileAbility(ability, ability.attack, BUILT_IN_ABILITIES + place, actions[id]),
      );
  }
  const compileClass = (id: string | null, given: Partial<ClassContent>): PlayerClass => {
    const kept = [given.swing === false ? [] : swing, given.dash === false ? [] : dash].flat();
    const plain: PlayerClass = {
      id,
      maxHp: given.maxHp ?? combat.maxHp,
      moveSpeed: given.moveSpeed ?? movement.moveSpeed,
      maxEnergy: given.energy?.max ?? 0,
      energyPerTick: (given.energy?.perSec ?? 0) / TICK_HZ,
      abilities: kept,
    };
    return { ...plain, abilities: loadoutOf({ playerAbilities }, plain, given.abilities ?? []) };
  };
  const all = [[null, {}] as const, ...sortedEntries(classes)];
  return { playerAbilities, classes: new Map(all.map(([id, given]) => [id, compileClass(id, given)])) };
}

function compileAbility(
  { side, intents, direct = false, cost = 0, auto = false }: PublicAbility,
  attack: PublicAttack,
  index: number,
  { onHit, onFire }: Actions[string] = { onHit: [], onFire: [] },
): Ability {
  return newAbility(compileOutline(attack, index), {
    ...{ side, intents, direct, cost, auto, onHit, onFire },
    // A player chooses how long to charge.
    telegraphTicks: ticksFromMs(attack.telegraphMs),
    interruptible: !attack.uninterruptible,
    onLand: attack.damage > 0 ? WEAR : [],
  });
}
