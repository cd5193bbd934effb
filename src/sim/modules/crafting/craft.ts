import type { Player } from "../../core/entity.ts";
import { kitChanged } from "../../core/equipment.ts";
import { emit, refuse } from "../../core/events.ts";
import type { World } from "../../core/world.ts";
import { type CraftingDefinitions, tryCraft, unlockedRecipes } from "./recipes.ts";

declare module "../../core/definitions/index.ts" {
  interface Definitions extends CraftingDefinitions {}
}

declare module "../../core/world.ts" {
  interface WorldRecord {
    /** Append-only. It is replaced rather than changed, so that comparing two references tells whether it has grown. */
    knownRecipes: readonly string[];
  }
}

/** All of it happens, or none. */
export function craft(world: World, player: Player, recipe: string): void {
  const { kit } = player.client;
  const crafter = {
    mayCraftHere: player.area.allowsCrafting,
    knownRecipes: world.record.knownRecipes,
    slots: kit.slots,
  };
  const result = tryCraft(world.rules, crafter, recipe);
  if (typeof result === "string") {
    refuse(world.events, player.id, result);
    return;
  }
  kit.slots = result;
  const event = emit(world.events, "crafted");
  event.player = player.id;
  event.recipe = recipe;
  kitChanged(world, player);
}

/** Call it when a land may have become known, or the content may have gained a recipe. */
export function learnRecipes({ rules, record, events }: World): void {
  for (const recipe of unlockedRecipes(rules, record.knownLands)) {
    if (record.knownRecipes.includes(recipe)) continue;
    record.knownRecipes = [...record.knownRecipes, recipe];
    emit(events, "recipeKnown").recipe = recipe;
  }
}
