import type { ItemDefinitions } from "../../core/definitions/index.ts";
import type { Refusal } from "../../core/events.ts";
import { addItems, copyStack, countOf, removeItems, type Slots } from "../../core/inventory.ts";

export interface RecipeDefinition {
  readonly inputs: Readonly<Record<string, number>>;
  readonly output: string;
  readonly count: number;
  /** The lands that its resources come from, sorted. It unlocks once they are all known. */
  readonly sourceLands: readonly string[];
}

export interface CraftingDefinitions extends ItemDefinitions {
  readonly recipes?: ReadonlyMap<string, RecipeDefinition>;
}

export function unlockedRecipes({ recipes }: CraftingDefinitions, knownLands: readonly string[]): string[] {
  return [...(recipes ?? [])]
    .filter(([, { sourceLands }]) => sourceLands.every((land) => knownLands.includes(land)))
    .map(([id]) => id);
}

interface Crafter {
  /** Their area allows it. */
  mayCraftHere: boolean;
  knownRecipes: readonly string[];
  slots: Slots;
}

/** The bag as a craft would leave it, or why it cannot be done. Clients ask too, to explain their lists. */
export function tryCraft(rules: CraftingDefinitions, crafter: Crafter, id: string): Slots | Refusal {
  const recipe = rules.recipes?.get(id);
  if (!recipe) return "unknownRecipe";
  if (!crafter.knownRecipes.includes(id)) return "recipeLocked";
  if (!crafter.mayCraftHere) return "notAtHome";
  const slots = crafter.slots.map(copyStack);
  for (const [item, count] of Object.entries(recipe.inputs)) {
    if (countOf(slots, item) < count) return "missingInputs";
    removeItems(slots, item, count);
  }
  return addItems(rules, slots, recipe.output, recipe.count) === recipe.count ? slots : "bagFull";
}
