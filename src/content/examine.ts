import { analyse } from "./analysis.ts";
import type { Examined } from "./build-notes.ts";
import { loadContent } from "./load.ts";

/** Throws one error that lists all that is wrong with the content. */
export function examine(source: unknown, passedLands?: readonly string[]): Examined {
  const content = loadContent(source, passedLands);
  return { content, analysis: analyse(content) };
}
