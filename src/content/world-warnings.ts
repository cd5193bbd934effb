import { show } from "../faults/wording.ts";
import type { Kit } from "../sim/core/inventory.ts";
import type { WorldRecord } from "../sim/core/world.ts";
import type { Rules } from "./rules.ts";
import { sourceLands } from "./shared-rules.ts";

/** Where a stored world and today's content have parted. None of it stops the world from opening. */
export function worldWarnings(rules: Rules, record: WorldRecord, kits: readonly Kit[]): string[] {
  const lands = [...record.knownLands, ...record.dockings.map((docking) => docking.template)];
  const stacks = kits.flatMap((kit) => [...kit.slots, kit.weapon, kit.armor]);
  const items = stacks.flatMap((stack) => stack?.item ?? []);
  return [
    ...lost("land", lands, rules.lands),
    ...lost("recipe", record.knownRecipes, rules.recipes),
    ...lost("item", items, rules.items),
    ...starvedRecipes(rules, record.knownRecipes),
  ];
}

function lost(kind: string, ids: readonly string[], table: ReadonlyMap<string, unknown>): string[] {
  return [...new Set(ids)]
    .filter((id) => !table.has(id))
    .sort()
    .map(
      (id) => `The content no longer has the ${kind} ${show(id)}. The world keeps it, in case it returns.`,
    );
}

function starvedRecipes(rules: Rules, knownRecipes: readonly string[]): string[] {
  return [...rules.recipes]
    .filter(([id]) => knownRecipes.includes(id))
    .flatMap(([id, recipe]) =>
      sourceLands(rules, recipe)
        .filter((land) => !rules.tide?.pool.includes(land))
        .map(
          (land) =>
            `The recipe ${show(id)} needs supplies from ${show(land)}, which the tide no longer brings.`,
        ),
    );
}
