import { emit } from "../events.ts";
import { unlockedRecipes } from "../items/recipes.ts";
import { findDocking, MAX_DOCKINGS } from "../record.ts";
import type { Visit } from "../tide/visit.ts";
import type { World } from "../world.ts";

/** Notes that a land has been offered. Nothing ever takes a land or a recipe off the registries. */
export function recordDocking(world: World, { dock, cycle, template }: Visit): void {
  const { record } = world;
  if (!findDocking(record, { dock, cycle, template })) {
    // This cycle may already have a docking whose land the content has lost. It stays, in case that returns.
    const current = record.dockings.filter((docking) => docking.dock !== dock || docking.cycle >= cycle);
    if (current.length >= MAX_DOCKINGS) {
      current.sort((a, b) => Math.abs(a.cycle - cycle) - Math.abs(b.cycle - cycle)).pop();
    }
    record.dockings = [...current, { dock, cycle, template, harvested: [] }];
  }
  if (!record.knownLands.includes(template)) {
    record.knownLands = [...record.knownLands, template];
    emit(world.events, "landKnown").template = template;
  }
  learnRecipes(world);
}

export function learnRecipes({ rules, record, events }: World): void {
  for (const recipe of unlockedRecipes(rules, record.knownLands)) {
    if (record.knownRecipes.includes(recipe)) continue;
    record.knownRecipes = [...record.knownRecipes, recipe];
    emit(events, "recipeKnown").recipe = recipe;
  }
}
