// The classes, properties and names by which a map's author says what a thing is.

import { didYouMean, show } from "../../../faults/wording.ts";
import { refuse } from "../refusal.ts";
import type { Properties } from "./schema.ts";

export const CELLS = { ground: ".", sand: ",", planks: "=", rock: "#", trees: "T", water: "~" } as const;

export type Surface = keyof typeof CELLS;

/** A layer, a tile or an object. */
export interface Marked {
  class?: string;
  type?: string;
  properties: Properties;
}

/** Where a thing is, for a refusal. `label` starts a sentence. */
interface Source {
  file: string;
  label: string;
}

export const SURFACES = Object.keys(CELLS) as Surface[];
/** Ours, and the names that other engines' tutorials use. */
const BLOCKING_WORDS = ["blocked", "collides", "collision", "solid"];

const NAME_HINTS: [RegExp, Surface][] = [
  [/^(wall|collision|collider|obstacle|rock|blocked|blocking|solid)s?$/, "rock"],
  [/^(trees?|forest)$/, "trees"],
  [/^(water|sea|ocean)$/, "water"],
  [/^(sand|beach)$/, "sand"],
  [/^(bridge|plank|pier)s?$/, "planks"],
];

/** So that "Spawn Point 2", "spawn_point" and "spawnPoint" are one word. */
export function plainWord(text: string): string {
  return text.toLowerCase().replace(/[\s\d_-]/g, "");
}

export function classOf(thing: Marked): string {
  return plainWord(thing.class || thing.type || "");
}

/** Of two with one name the later counts, so an object's own properties follow those that it inherits. */
export function propertyOf({ properties }: Marked, name: string): string | undefined {
  const value = properties.findLast((property) => property.name.toLowerCase() === name)?.value;
  return value === undefined || value === "" ? undefined : String(value).trim();
}

export function choiceOf<T extends string>(
  thing: Marked,
  name: string,
  choices: readonly T[],
  { file, label }: Source,
): T | undefined {
  const value = propertyOf(thing, name);
  if (value === undefined) return undefined;
  return (
    choices.find((choice) => choice === value.toLowerCase()) ??
    refuse(file, `${label} has ${show(value)} as its property ${show(name)}.${didYouMean(value, choices)}`)
  );
}

/** What its markup says that it is, if it has any. */
export function surfaceOf(thing: Marked, source: Source): Surface | undefined {
  const named =
    choiceOf(thing, "surface", SURFACES, source) ?? SURFACES.find((each) => each === classOf(thing));
  if (named) return named;
  const flags = BLOCKING_WORDS.map((word) => propertyOf(thing, word)?.toLowerCase());
  if (flags.includes("true") || flags.includes("1")) return "rock";
  return [...BLOCKING_WORDS, "wall"].includes(classOf(thing)) ? "rock" : undefined;
}

/** Goes by the first word, as in "Walls level 2" and "collisionLayer". */
export function surfaceFromName(name: string): Surface | undefined {
  const word = /[A-Z]?[a-z]+|[A-Z]+/.exec(name)?.[0].toLowerCase() ?? "";
  return NAME_HINTS.find(([pattern]) => pattern.test(word))?.[1];
}

export function blocks(surface: Surface | undefined): surface is "rock" | "trees" | "water" {
  return surface === "rock" || surface === "trees" || surface === "water";
}
