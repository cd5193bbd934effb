import type { Recipe } from "../../content/schema/item.ts";
import type { SharedRules } from "../../content/shared-rules.ts";
import type { Refusal } from "../events.ts";
import { addItems, copyStack, countOf, removeItems, type Slots } from "./kit.ts";

/** The lands that a recipe's resources come from. */
export function sourceLands(rules: Pick<SharedRules, "items">, recipe: Recipe): string[] {
  const sources = Object.keys(recipe.inputs).flatMap((id) => {
    const item = rules.items.get(id);
    return item?.kind === "resource" && item.source !== undefined ? [item.source] : [];
  });
  return [...new Set(sources)].sort();
}

export function unlockedRecipes(rules: SharedRules, knownLands: readonly string[]): string[] {
  return [...rules.recipes]
    .filter(([, recipe]) => sourceLands(rules, recipe).every((land) => knownLands.includes(land)))
    .map(([id]) => id);
}

interface Crafter {
  atHome: boolean;
  knownRecipes: readonly string[];
  slots: Slots;
}

/** The bag as a craft would leave it, or why it cannot be done. Clients ask too, to explain their lists. */
export function tryCraft(rules: SharedRules, crafter: Crafter, id: string): Slots | Refusal {
  const recipe = rules.recipes.get(id);
  if (!recipe) return "unknownRecipe";
  if (!crafter.knownRecipes.includes(id)) return "recipeLocked";
  if (!crafter.atHome) return "notAtHome";
  const slots = crafter.slots.map(copyStack);
  for (const [item, count] of Object.entries(recipe.inputs)) {
    if (countOf(slots, item) < count) return "missingInputs";
    removeItems(slots, item, count);
  }
  return addItems(rules, slots, recipe.output, recipe.count) === recipe.count ? slots : "bagFull";
}
