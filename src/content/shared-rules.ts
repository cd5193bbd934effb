import type { Ability, AbilityOutline } from "../sim/core/definitions/ability.ts";
import type { ClassDefinitions } from "../sim/core/definitions/class.ts";
import type { AreaDefinition, ItemDefinitions } from "../sim/core/definitions/index.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import type { RecipeDefinition } from "../sim/modules/crafting/recipes.ts";
import type { Islands } from "../sim/modules/tide/definitions.ts";
import { fixedAreas } from "./compile/areas.ts";
import { compileClasses } from "./compile/classes.ts";
import { compileOutline } from "./compile/outline.ts";
import { compilePlayerAbilities } from "./compile/player-abilities.ts";
import type { PublicContent } from "./public.ts";
import type { AiContent } from "./schema/ai/index.ts";
import type { Item, Recipe } from "./schema/item.ts";
import type { LandTemplate } from "./schema/land.ts";

/** The content that both the host and its clients play by, compiled once into ticks and tables. */
export interface SharedRules extends ItemDefinitions, ClassDefinitions {
  readonly content: PublicContent;
  readonly swing: Ability;
  readonly dash: Ability;
  readonly harvestSwing: Ability;
  /** What anyone can see of each type of enemy. */
  readonly looks: ReadonlyMap<
    string,
    { readonly radius: number; readonly attacks: readonly AbilityOutline[] }
  >;
  readonly items: ReadonlyMap<string, Item>;
  readonly recipes: ReadonlyMap<string, RecipeDefinition>;
  readonly lands: ReadonlyMap<string, LandTemplate>;
  /** Home and the game's own areas, by id. */
  readonly fixedAreas: ReadonlyMap<string, AreaDefinition>;
  /** Absent in a game that has no home. */
  readonly islands: Islands | undefined;
}

/** Only the host has the `actions` of each ability. */
export function compileSharedRules(content: PublicContent, actions?: AiContent["abilities"]): SharedRules {
  const { harvest, home, world } = content;
  const items = new Map(sortedEntries(content.items));
  const lands = new Map(sortedEntries(content.lands));
  const builtIn = compilePlayerAbilities(content);
  return {
    content,
    ...builtIn,
    ...compileClasses(content, builtIn, actions),
    looks: compileEach(content.enemies, ({ radius, attacks }) => ({
      radius,
      attacks: attacks.map(compileOutline),
    })),
    items,
    bag: bagOf({ harvest, world }),
    recipes: compileEach(content.recipes, (recipe) => ({
      ...recipe,
      sourceLands: sourceLands({ items }, recipe),
    })),
    lands,
    fixedAreas: fixedAreas(content),
    islands: home && {
      home,
      lands,
      clearShore: content["land-dock"].socketNoBuildRadius,
      unitsPerNode: harvest.unitsPerNode,
    },
  };
}

export function bagOf({ harvest, world }: Pick<PublicContent, "harvest" | "world">): ItemDefinitions["bag"] {
  return { slots: world?.bag?.slots ?? harvest.bagSlots, maxStack: world?.bag?.maxStack ?? harvest.maxStack };
}

/** A map in the order of its ids, so that the order of keys in a file decides nothing. */
export function compileEach<From, To>(
  entries: Record<string, From>,
  compile: (entry: From, id: string) => To,
): Map<string, To> {
  return new Map(sortedEntries(entries).map(([id, entry]) => [id, compile(entry, id)]));
}

/** The lands that a recipe's resources come from. */
export function sourceLands({ items }: Pick<SharedRules, "items">, recipe: Pick<Recipe, "inputs">): string[] {
  const sources = Object.keys(recipe.inputs).flatMap((id) => {
    const item = items.get(id);
    return item?.kind === "resource" && item.source !== undefined ? [item.source] : [];
  });
  return [...new Set(sources)].sort();
}
