// How the studio joins a local host. Both parts are made in its temporary folder, where wrangler never looks.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Hono } from "hono";
import type { WorkerOptions } from "miniflare";
import { bundleWorker } from "../bundle.ts";
import { PACKAGE_DIR } from "../files/project-paths.ts";

const SOURCE_DIR = join(PACKAGE_DIR, "src/worker/studio");

/** Writes an entry that is the project's worker in all but its `Session`, which gains the studio's controls. */
export function inspectableEntry(worker: string, dir: string): string {
  const [own, controls] = [worker, join(SOURCE_DIR, "session.ts")].map((path) => JSON.stringify(path));
  const entry = join(dir, "inspectable.js");
  writeFileSync(
    entry,
    `import { Session as Own } from ${own};
    import { inspectable } from ${controls};
    export * from ${own};
    export { default } from ${own};
    export const Session = inspectable(Own);`,
  );
  return entry;
}

/** The worker behind /studio. It shares the Durable Objects of the game's. */
export async function studioWorker(dir: string, game: WorkerOptions, files: Hono): Promise<WorkerOptions> {
  const { name: scriptName, compatibilityDate } = game;
  const modulesRoot = join(dir, "studio");
  mkdirSync(modulesRoot, { recursive: true });
  await bundleWorker(join(SOURCE_DIR, "main.ts"), modulesRoot);
  return {
    name: "studio",
    compatibilityDate,
    routes: ["*/studio", "*/studio/*"],
    modulesRoot,
    modules: [{ type: "ESModule", path: join(modulesRoot, "worker.js") }],
    durableObjects: {
      SESSIONS: { className: "Session", scriptName, useSQLite: true },
      SESSION_INDEX: { className: "SessionIndex", scriptName, useSQLite: true },
    },
    serviceBindings: { FILES: (request: unknown) => files.fetch(request as Request) as never },
  };
}
