// Who casts each ability, as far as the files say. A script may grant any of them.

import { type Draft, entriesOf } from "../draft.ts";
import type { ActionContent } from "../schema/ai/ability.ts";
import type { Content } from "../schema/content.ts";

export function isCastByNpc({ enemies }: Draft<Content>, ability: string): boolean {
  return entriesOf(enemies).some(([, { abilities }]) => abilities?.includes(ability));
}

export function isCastByClass({ classes }: Draft<Content>, ability: string): boolean {
  return entriesOf(classes).some(([, { abilities }]) => abilities?.includes(ability));
}

/** The summons among the actions of some abilities. An id with no file is a class's built-in swing or dash. */
export function summonsIn(
  { ai }: Pick<Content, "ai">,
  abilities: readonly string[],
): Extract<ActionContent, { do: "summon" }>[] {
  return abilities
    .flatMap((id) => [...(ai.abilities[id]?.onHit ?? []), ...(ai.abilities[id]?.onFire ?? [])])
    .filter((action) => action.do === "summon");
}
