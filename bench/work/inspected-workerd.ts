// A worker on workerd with the inspector open on loopback, which the local host never allows.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { Miniflare } from "miniflare";
import { bundleContent, bundleWorker } from "../../src/cli/bundle.ts";
import { COMPATIBILITY_DATE } from "../../src/cli/host/local-host.ts";
import type { Content } from "../../src/content/schema/content.ts";

export interface Inspected {
  url: string;
  /** Of the isolate that holds the worker and all its objects. */
  inspectorUrl: string;
  residentBytes(): number;
  stop(): Promise<void>;
}

const NAME = "tidehost";

/** Start one at a time. Miniflare does not give out workerd's process id, so it is found as the one new child. */
export async function startInspected(worker: string, content: Content): Promise<Inspected> {
  const dir = mkdtempSync(join(tmpdir(), "tidehost-bench-"));
  let miniflare: Miniflare | undefined;
  const stop = async (): Promise<void> => {
    try {
      await miniflare?.dispose();
    } finally {
      rmSync(dir, { recursive: true, force: true });
    }
  };
  try {
    bundleContent(content, dir);
    await bundleWorker(resolve(worker), dir);
    const earlier = childWorkerds();
    miniflare = start(dir);
    const url = (await miniflare.ready).origin;
    const inspectorUrl = new URL(`/core:user:${NAME}`, await miniflare.getInspectorURL()).href;
    const started = [...childWorkerds().keys()].filter((pid) => !earlier.has(pid));
    if (started.length !== 1) throw new Error(`${started.length} workerds started, where one should have.`);
    const residentBytes = (): number => {
      const bytes = childWorkerds().get(started[0] as number);
      if (bytes === undefined) throw new Error(`The workerd of ${worker} has ended.`);
      return bytes;
    };
    return { url, inspectorUrl, residentBytes, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function start(dir: string): Miniflare {
  return new Miniflare({
    host: "127.0.0.1",
    port: 0,
    inspectorPort: 0,
    cf: false,
    name: NAME,
    compatibilityDate: COMPATIBILITY_DATE,
    modulesRoot: dir,
    modules: [{ type: "ESModule", path: join(dir, "worker.js") }],
    bindings: { TICKET_SECRET: "for benchmarks" },
    durableObjects: {
      SESSIONS: { className: "Session", useSQLite: true },
      SESSION_INDEX: { className: "SessionIndex", useSQLite: true },
    },
    durableObjectsPersist: join(dir, "state"),
    handleRuntimeStdio(stdout: Readable, stderr: Readable) {
      for (const input of [stdout, stderr]) {
        createInterface({ input }).on("line", (line) => {
          if (!line.includes('"level":"info"')) console.error(line);
        });
      }
    },
  });
}

/** The resident bytes of each workerd that this process has started, by process id. */
function childWorkerds(): Map<number, number> {
  return new Map(
    execFileSync("ps", ["-A", "-o", "ppid=,pid=,rss=,comm="], { encoding: "utf8" })
      .split("\n")
      .map((line) => line.trim().split(/\s+/))
      .filter(
        ([parent, , , ...command]) => Number(parent) === process.pid && command.join().endsWith("workerd"),
      )
      .map(([, pid, kibibytes]) => [Number(pid), Number(kibibytes) * 1024]),
  );
}
