// A local host keeps profiles for any worker, even one that does not export their class.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_DIR } from "../files/project-paths.ts";

/** Not `Profile`, since a project's worker may export something of its own by that name. */
export const PROFILE_CLASS = "TidehostProfile";

/** Writes an entry that is the worker, with that class added. */
export function entryWithProfiles(worker: string, dir: string): string {
  const source = join(PACKAGE_DIR, "src/durable/profile-object.ts");
  const [own, profiles] = [worker, source].map((path) => JSON.stringify(path));
  const entry = join(dir, "with-profiles.js");
  writeFileSync(
    entry,
    `export * from ${own};
    export { default } from ${own};
    export { ProfileObject as ${PROFILE_CLASS} } from ${profiles};`,
  );
  return entry;
}
