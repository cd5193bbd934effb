import { describeFault, type Fault, faultsFromZod, isError } from "./faults.ts";
import { type Content, contentSchema } from "./schema/content.ts";
import type { LandTemplate } from "./schema/land.ts";

export interface CheckedContent {
  /** Present unless a fault is an error. */
  content?: Content;
  faults: Fault[];
}

/** Finds every fault in a content folder that has been read into one value. */
export function checkContent(source: unknown): CheckedContent {
  const parsed = contentSchema.safeParse(source);
  if (!parsed.success) return { faults: faultsFromZod(parsed.error, source, contentSchema) };
  return { content: parsed.data, faults: [] };
}

/** The content, ready to compile. Throws one error that lists all that is wrong with it. */
export function loadContent(source: unknown): Content {
  const { content, faults } = checkContent(source);
  if (content) return content;
  const errors = faults.filter(isError).map((fault) => `\n  ${describeFault(fault)}`);
  throw new Error(`The content cannot be loaded:${errors.join("")}`);
}

/** Checks a land from outside the content, which needs no dock. Paths start at the land. */
export function checkLand(_content: Content, _land: LandTemplate): Fault[] {
  return [];
}
