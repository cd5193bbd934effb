// A snapshot names the types that it uses, so that it can be read under content that has changed since.

import type { Ability } from "../definitions/ability.ts";
import type { Definitions, EntityType } from "../definitions/index.ts";

/** A type as it was when the snapshot was saved. */
export interface SavedType {
  id: string;
  hp: number;
  radius: number;
  /** By `abilityKey`. */
  abilities: string[];
}

export function saveType({ id, hp, radius, abilities }: EntityType): SavedType {
  return { id, hp, radius, abilities: abilities.map(abilityKey) };
}

/** A cast can go on only as an ability of the same shape. */
function abilityKey({ shape, id }: Ability): string {
  return `${shape} ${id}`;
}

export function npcTypeFor(rules: Definitions, id: string): EntityType {
  const type = rules.npcTypes.get(id);
  if (!type) throw new Error(`The content has no enemy "${id}".`);
  return type;
}

/** Today's ability for the one that had this index, or `null` if the type has lost it. */
export function abilityFor(
  type: EntityType,
  saved: Pick<SavedType, "abilities">,
  index: number,
): Ability | null {
  const candidates = [...type.abilities.slice(index, index + 1), ...type.abilities];
  return candidates.find((ability) => abilityKey(ability) === saved.abilities[index]) ?? null;
}
