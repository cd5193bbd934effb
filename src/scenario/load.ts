import { poolOf } from "../content/assemble.ts";
import { checkPostings, unfitAsFoes } from "../content/checks/telegraphs.ts";
import { checkLand, checkNewContent } from "../content/load.ts";
import { compileRules } from "../content/rules.ts";
import type { Content } from "../content/schema/content.ts";
import { landSchema } from "../content/schema/land.ts";
import { describeFault, errorAt, type Fault, faultsFromZod, isError } from "../faults/fault.ts";
import { valueAt } from "../faults/path.ts";
import { didYouMean } from "../faults/wording.ts";
import type { GameRules } from "../sim/script/definition.ts";
import { applyOverrides, blameOverrides } from "./overrides.ts";
import { populationFaults } from "./population.ts";
import { rosterFaults } from "./roster-checks.ts";
import type { Scenario } from "./scenario.ts";
import { type ScenarioFile, scenarioSchema } from "./schema.ts";

interface CheckedScenario {
  /** Present unless a fault is an error. */
  scenario?: Scenario;
  /** Paths start at the scenario. Those of a land file's faults go on from `map`, as if it stood there. */
  faults: Fault[];
}

/** Gives the value of the land file that `map` names, or nothing if it cannot be read. */
type ReadLand = (path: string) => unknown;

/**
 * Finds what is wrong with a scenario, or makes it ready to play.
 * `content` is a sound content folder as one value, before or after `loadContent`.
 */
export function checkScenario(
  source: unknown,
  content: unknown,
  readLand?: ReadLand,
  game?: GameRules,
): CheckedScenario {
  const parsed = scenarioSchema.safeParse(source);
  if (!parsed.success) return { faults: faultsFromZod(parsed.error, source, scenarioSchema) };
  const { set, map: parsedMap, ...file } = parsed.data;
  // As it was written, since a land's defaults are unknown keys to an area.
  const map = parsedMap && (valueAt(source, ["map"]) as typeof parsedMap);

  const changed = changeContent(content, set);
  const pinned = changed.content && map !== undefined ? pinMap(changed.content, map, readLand) : undefined;
  const faults = [...changed.faults, ...(pinned?.faults ?? [])];
  const playable = pinned ? pinned.content : changed.content;
  if (!playable || faults.some(isError)) return { faults };

  // Count first: checking the roster lays the lands out and spawns their guards, which must not exceed the
  // capacity.
  const excess = populationFaults(playable, file, pinned?.land);
  if (excess.length > 0) return { faults: [...faults, ...excess] };

  const scenario = {
    ...file,
    rules: compileRules(playable, game),
    pinnedLand: pinned?.land ?? null,
    mapArea: pinned?.area ?? null,
  };
  faults.push(...rosterFaults(scenario));
  if (faults.some(isError)) return { faults };
  return { scenario: { ...scenario, script: file.script.toSorted((a, b) => a.tick - b.tick) }, faults };
}

/** The scenario, ready to play. Throws one error that lists all that is wrong with it. */
export function loadScenario(
  source: unknown,
  content: unknown,
  readLand?: ReadLand,
  game?: GameRules,
): Scenario {
  const { scenario, faults } = checkScenario(source, content, readLand, game);
  if (scenario) return scenario;
  const errors = faults.filter(isError).map((fault) => `\n  ${describeFault(fault, "The scenario")}`);
  throw new Error(`The scenario cannot be played:${errors.join("")}`);
}

interface Changed {
  content?: Content;
  faults: Fault[];
}

/** A scenario is for trying odd values, so the content's warnings are left to `tidehost check`. */
function changeContent(source: unknown, set: ScenarioFile["set"]): Changed {
  const { changed, faults } = applyOverrides(source, set);
  if (faults.length > 0) return { faults };
  const checked = checkNewContent(changed);
  return { content: checked.content, faults: blameOverrides(checked.faults.filter(isError), set, source) };
}

function pinMap(
  content: Content,
  map: NonNullable<ScenarioFile["map"]>,
  readLand: ReadLand | undefined,
): Changed & { land?: string; area?: string } {
  if (typeof map === "string" && Object.hasOwn(content.lands, map) && content.tide)
    return { land: map, content, faults: [] };
  if (typeof map === "string" && Object.hasOwn(content.areas, map)) return { area: map, content, faults: [] };
  const source = typeof map === "string" ? readLand?.(map) : Array.isArray(map) ? { rows: map } : map;
  const unread = content.tide ? "a land file that cannot be read" : "no area, and no file that can be read";
  if (source === undefined)
    return {
      faults: [errorAt(["map"], `names ${unread}.${didYouMean(`${map}`, Object.keys(content.areas))}`)],
    };
  if (!content.tide) return withMapArea(content, source);
  const parsed = landSchema.safeParse(source);
  const faults = parsed.success
    ? [
        ...checkLand(content, parsed.data),
        ...checkPostings(content, parsed.data, unfitAsFoes(content)),
      ].filter(isError)
    : faultsFromZod(parsed.error, source, landSchema);
  if (!parsed.success || faults.length > 0)
    return { faults: faults.map((fault) => ({ ...fault, path: ["map", ...fault.path] })) };
  // Take the id from the file's name. If the file is one of the content's lands, it then unlocks the same
  // recipes.
  const id = (typeof map === "string" && /([\w-]+)\.json$/.exec(map)?.[1]) || "map";
  const lands = { ...content.lands, [id]: parsed.data };
  return {
    land: id,
    content: { ...content, tide: { ...content.tide, pool: poolOf(content) }, lands },
    faults: [],
  };
}

const MAP_AREA = "map";

/** In a game without the tide, a map is one more area. */
function withMapArea(content: Content, source: unknown): Changed & { area?: string } {
  const checked = checkNewContent({ ...content, areas: { ...content.areas, [MAP_AREA]: source } });
  // No portal leads to it, and none needs to: the scenario puts its players there.
  const errors = checked.faults.filter(isError);
  const faults = errors.map((fault) => ({ ...fault, path: ["map", ...fault.path.slice(2)] }));
  return { area: MAP_AREA, content: checked.content, faults };
}
