import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { LocalHost } from "../../src/cli/host/local-host.ts";
import type { Content } from "../../src/content/schema/content.ts";

export const OUR_WORKER = "src/worker/main.ts";

/** Runs a worker on workerd for as long as `use` takes. */
export async function onWorkerd<Result>(
  worker: string,
  content: Content,
  use: (url: string) => Promise<Result>,
): Promise<Result> {
  const stateDir = mkdtempSync(join(tmpdir(), "tidehost-bench-"));
  const vars = { TICKET_SECRET: "for benchmarks" };
  const log = (line: string): void => {
    if (line.includes('"level":"error"')) console.error(line);
  };
  const host = new LocalHost({
    port: 0,
    stateDir,
    worker: resolve(worker),
    web: false,
    vars,
    rateLimits: false,
    log,
  });
  try {
    await host.deploy(content);
    return await use(`http://127.0.0.1:${host.port}`);
  } finally {
    await host.stop();
    rmSync(stateDir, { recursive: true, force: true });
  }
}
