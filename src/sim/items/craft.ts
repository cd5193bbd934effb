import { emit } from "../events.ts";
import { HOME } from "../ids.ts";
import type { Player } from "../player.ts";
import type { World } from "../world.ts";
import { kitChanged, refuse } from "./outcome.ts";
import { tryCraft } from "./recipes.ts";

/** All of it happens, or none. */
export function craft(world: World, player: Player, recipe: string): void {
  const crafter = {
    atHome: player.dock === HOME,
    knownRecipes: world.record.knownRecipes,
    slots: player.kit.slots,
  };
  const result = tryCraft(world.rules, crafter, recipe);
  if (typeof result === "string") {
    refuse(world, player, result);
    return;
  }
  player.kit.slots = result;
  const event = emit(world.events, "crafted");
  event.player = player.id;
  event.recipe = recipe;
  kitChanged(world, player);
}
