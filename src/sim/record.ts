// The stored world as a whole, over the parts that the core, the modules and the scripts each add to it.

import type { Definitions } from "./core/definitions/index.ts";
import type { WorldRecord } from "./core/world.ts";
import { unlockedRecipes } from "./modules/crafting/recipes.ts";
import type { Pace } from "./modules/tide/definitions.ts";
import { type Docking, findDocking } from "./modules/tide/dockings.ts";

export type PaceChoice = "standard" | "quick" | Pace;

export function newWorldRecord(
  rules: Definitions,
  seed: string,
  pace: PaceChoice,
  nowMs: number,
): WorldRecord {
  const knownLands = rules.tide ? [rules.tide.startingLand] : [];
  return {
    seed,
    pace: typeof pace === "string" ? rules.paces[pace] : pace,
    createdAtMs: nowMs,
    knownLands,
    knownRecipes: unlockedRecipes(rules, knownLands),
    dockings: knownLands.map((template) => ({ dock: 0, cycle: 0, template, harvested: [] })),
  };
}

/** The named pace that a world's is most like. It may be a custom one, or one that content has since retuned. */
export function nearestPace({ paces }: Definitions, { windowSecs }: Pace): "standard" | "quick" {
  const ratioTo = (named: Pace): number =>
    Math.max(windowSecs / named.windowSecs, named.windowSecs / windowSecs);
  return ratioTo(paces.quick) < ratioTo(paces.standard) ? "quick" : "standard";
}

/** A copy that later ticks leave alone. It shares whatever the sim replaces rather than changes. */
export function copyRecord(record: WorldRecord): WorldRecord {
  return { ...record, dockings: record.dockings.map((docking) => ({ ...docking })) };
}

/**
 * What ticks have changed in a record since it was copied: the registries' new entries, the keys of the game's
 * state that differ, and all the dockings if any of them does.
 */
export function recordChanges(copy: WorldRecord, record: WorldRecord): Partial<WorldRecord> | undefined {
  const { knownLands, knownRecipes, dockings, game } = record;
  let change: Partial<WorldRecord> | undefined;
  if (knownLands !== copy.knownLands) change = { knownLands: knownLands.slice(copy.knownLands.length) };
  if (knownRecipes !== copy.knownRecipes)
    change = { ...change, knownRecipes: knownRecipes.slice(copy.knownRecipes.length) };
  if (game !== copy.game) change = { ...change, game: changedKeys(copy.game ?? {}, game ?? {}) };
  for (const docking of dockings) {
    if (findDocking(copy, docking)?.harvested !== docking.harvested) return { ...change, dockings };
  }
  return change;
}

/** Whether a change is only that lands have docked, which the clock and the seed would tell again. */
export function isTideAlone(copy: WorldRecord, change: Partial<WorldRecord> = {}): boolean {
  const { dockings = [], ...rest } = change;
  const isUnharvested = (docking: Docking): boolean =>
    docking.harvested.length === 0 || findDocking(copy, docking)?.harvested === docking.harvested;
  return Object.keys(rest).length === 0 && dockings.every(isUnharvested);
}

/** A key that has gone is `undefined`. Any key may be a player's text, such as "__proto__". */
function changedKeys(
  before: Record<string, unknown>,
  after: Record<string, unknown>,
): Record<string, unknown> {
  const gone = Object.keys(before).filter((key) => !Object.hasOwn(after, key));
  const changed = Object.keys(after).filter(
    (key) => !Object.hasOwn(before, key) || before[key] !== after[key],
  );
  return Object.fromEntries([
    ...gone.map((key) => [key, undefined]),
    ...changed.map((key) => [key, after[key]]),
  ]);
}
