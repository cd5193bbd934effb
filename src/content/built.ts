// dist/content.json: the content, and beside it the work that a build has done for the worker.

import { withNavmeshes } from "../sim/nav/bake.ts";
import type { BakedMeshes } from "../sim/nav/baked.ts";
import { landStamp } from "./checks/land.ts";
import type { Content } from "./schema/content.ts";

interface BuildNotes {
  navmeshes?: BakedMeshes;
  /** The stamp of each land as it was checked. A worker has a second to start, and no time to walk them all. */
  passedLands?: string[];
  gameHash?: string;
}

export type Build = Content & BuildNotes;

/** Takes content that has passed its checks. */
export function buildContent(content: Content, gameHash?: string): Build {
  const passedLands = Object.values(content.lands).map((land) => landStamp(content, land));
  return { ...withNavmeshes(content), passedLands, gameHash };
}

/** Splits the notes from the content, which is still to be checked. Content that was never built has none. */
export function partsOfBuild(build: unknown): BuildNotes & { source: unknown } {
  const { navmeshes, passedLands, gameHash, ...source } = build as Build;
  // A build without stamps is Tidehost 0.1's, whose meshes have another form. They are baked anew on demand.
  return { source, navmeshes: passedLands && navmeshes, passedLands, gameHash };
}
