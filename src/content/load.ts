import { accountsFor, describeFault, type Fault, faultsFromZod, isError } from "../faults/fault.ts";
import { auditTactical } from "./checks/audits.ts";
import { checkEnemies, checkGuardDensity, checkVerbs } from "./checks/combat.ts";
import { checkHome } from "./checks/home.ts";
import { checkLands } from "./checks/land.ts";
import { checkPopulation } from "./checks/population.ts";
import { checkRecipes, checkSources, checkTide } from "./checks/supply.ts";
import { checkTactical } from "./checks/tactical.ts";
import { type Draft, draftOf } from "./draft.ts";
import { type Content, contentSchema } from "./schema/content.ts";

export { checkLand } from "./checks/land.ts";

interface CheckedContent {
  /** Present unless a fault is an error. */
  content?: Content;
  faults: Fault[];
}

/** The rules that span several values. Each judges whatever is sound, so one pass finds every fault. */
const CHECKS: ((content: Draft<Content>, passedLands: readonly string[]) => Iterable<Fault>)[] = [
  checkVerbs,
  checkEnemies,
  checkGuardDensity,
  checkTide,
  checkSources,
  checkRecipes,
  checkHome,
  checkLands,
  checkTactical,
];

/**
 * Finds every fault in a content folder that has been read into one value. Stored replays are opened through
 * this, so a rule that a release did not have belongs in `checkNewContent`. `passedLands` are a build's stamps.
 */
export function checkContent(source: unknown, passedLands: readonly string[] = []): CheckedContent {
  // Content is parsed once, so compiling a parser for it costs more than it saves.
  const { data, error } = contentSchema.safeParse(source, { jitless: true });
  const malformed = error ? faultsFromZod(error, source, contentSchema) : [];
  const draft = data ?? draftOf(contentSchema, source);
  const unsound = CHECKS.flatMap((check) => [...check(draft, passedLands)]).filter(
    // A malformed value is absent from the draft, and that is no second fault.
    (fault) => !malformed.some((cause) => accountsFor(cause, fault.path)),
  );
  const faults = [...malformed, ...unsound];
  if (!data || faults.some(isError)) return { faults };
  // Audits judge whole brains, so they wait until every reference can be followed.
  const audited = [...faults, ...auditTactical(data)];
  return audited.some(isError) ? { faults: audited } : { content: data, faults: audited };
}

/** As `checkContent`, for content that is yet to be played: it must also fit in a session. */
export function checkNewContent(source: unknown, passedLands?: readonly string[]): CheckedContent {
  const checked = checkContent(source, passedLands);
  const excess = checked.content ? [...checkPopulation(checked.content)] : [];
  return excess.length > 0 ? { faults: [...checked.faults, ...excess] } : checked;
}

/** The content, ready to compile. Throws one error that lists all that is wrong with it. */
export function loadContent(source: unknown, passedLands?: readonly string[]): Content {
  const { content, faults } = checkNewContent(source, passedLands);
  if (content) return content;
  const errors = faults.filter(isError).map((fault) => `\n  ${describeFault(fault)}`);
  throw new Error(`The content cannot be loaded:${errors.join("")}`);
}
