export const CRAFTING_EVENTS = {
  crafted: { player: "actor", recipe: "text" },
  recipeKnown: { recipe: "text" },
} as const;

type CraftingEvents = typeof CRAFTING_EVENTS;

declare module "../../core/events.ts" {
  interface EventTable extends CraftingEvents {}

  interface Refusals {
    unknownRecipe: true;
    recipeLocked: true;
    notAtHome: true;
    missingInputs: true;
  }
}
