// What a player can cast. The host and the SDK both work it out from the player's class and grants.

import type { Ability } from "./ability.ts";

export interface PlayerClass {
  /** `null` for the class of a player who has been given none, which has only the swing and the dash. */
  readonly id: string | null;
  readonly maxHp: number;
  readonly moveSpeed: number;
  readonly maxEnergy: number;
  readonly energyPerTick: number;
  readonly abilities: readonly Ability[];
}

export interface ClassDefinitions {
  /** By id, which for the plain one is `null`. */
  readonly classes: ReadonlyMap<string | null, PlayerClass>;
  /** All that a class can list or a script can grant, by id. */
  readonly playerAbilities: ReadonlyMap<string, Ability>;
}

/** The abilities that `strike` and `dash` cast. A class that lists its own by these ids replaces the built-in ones. */
export const SWING = "swing";
export const DASH = "dash";

/** The swing, the dash and the harvest swing have the first indexes among a player's abilities. */
export const BUILT_IN_ABILITIES = 3;

export function isBuiltIn({ index }: Pick<Ability, "index">): boolean {
  return index < BUILT_IN_ABILITIES;
}

/** A class that the content has lost counts as none. */
export function classNamed({ classes }: ClassDefinitions, id: string | null): PlayerClass {
  return classes.get(id) ?? (classes.get(null) as PlayerClass);
}

/** The class's abilities, and then those that have been granted. No two have one id. */
export function loadoutOf(
  rules: Pick<ClassDefinitions, "playerAbilities">,
  { abilities }: PlayerClass,
  granted: readonly string[],
): readonly Ability[] {
  if (granted.length === 0) return abilities;
  const all = [...abilities, ...granted.flatMap((id) => rules.playerAbilities.get(id) ?? [])];
  return [...new Map(all.map((ability) => [ability.id, ability])).values()];
}

export function findAbility(loadout: readonly Ability[], id: string): Ability | undefined {
  for (const ability of loadout) if (ability.id === id) return ability;
  return undefined;
}

/** Whether a player has a class, or has been granted anything. Their client then numbers its casts. */
export function hasAbilities(classId: string | null, granted: readonly string[]): boolean {
  return classId !== null || granted.length > 0;
}
