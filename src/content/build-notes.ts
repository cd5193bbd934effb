// What a build writes beside the content, and how a worker reads it. Nothing here builds a schema.

import manifest from "../../package.json" with { type: "json" };
import type { BakedMeshes } from "../sim/map/navmesh/baked.ts";
import { hashText } from "../sim/math/hash.ts";
import type { Analysis } from "./analysis.ts";
import type { Content } from "./schema/content.ts";

export interface BuildNotes {
  navmeshes?: BakedMeshes;
  /** The stamp of each land as it was checked, so that a worker which changes something else need not walk them all. */
  passedLands?: string[];
  gameHash?: string;
  /** `sealOf` the content, as it passed its checks and was analysed. */
  seal?: string;
  analysis?: Analysis;
}

/** Content that has passed its checks, and is ready for `assembleRules`. */
export interface Examined {
  content: Content;
  analysis: Analysis;
}

export type Examine = (source: unknown, passedLands?: readonly string[]) => Examined;

/** It names the release, since another has other checks and other defaults. */
export function sealOf(content: unknown): string {
  return `${manifest.version} ${hashText(JSON.stringify(content))}`;
}

/**
 * Splits the content from the notes. It goes to `examine` unless it is just as this release built it: a worker may be
 * handed content that was never built, or change a value of its own accord.
 */
export function openBuild(
  build: unknown,
  examine: Examine,
): Examined & Pick<BuildNotes, "navmeshes" | "gameHash"> {
  const { navmeshes, passedLands, gameHash, seal, analysis, ...source } = build as BuildNotes;
  const isAsBuilt = analysis && seal === sealOf(source);
  const examined = isAsBuilt ? { content: source as Content, analysis } : examine(source, passedLands);
  // A build without stamps is Tidehost 0.1's, whose meshes have another form. They are baked anew on demand.
  return { ...examined, navmeshes: passedLands && navmeshes, gameHash };
}
