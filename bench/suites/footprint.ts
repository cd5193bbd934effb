import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { bundleContent, bundleWorker } from "../../src/cli/host/bundle.ts";
import { COMPATIBILITY_DATE } from "../../src/cli/host/local-host.ts";
import { type Figures, median } from "../measure.ts";
import { shippedContent } from "../work/content.ts";
import { OUR_WORKER } from "../work/workerd.ts";

export async function footprint(): Promise<Figures> {
  const dir = mkdtempSync(join(tmpdir(), "tidehost-bench-"));
  bundleContent(shippedContent(), dir);
  await bundleWorker(OUR_WORKER, dir);
  const worker = readFileSync(join(dir, "worker.js"), "utf8");
  rmSync(dir, { recursive: true });

  const options = { bundle: true, minify: true, format: "esm", write: false } as const;
  const sdk = await build({ ...options, external: ["ws"], entryPoints: ["src/client/index.ts"] });
  const added: number[] = [];
  for (let i = 0; i < 7; i++)
    added.push((await startUpMs(worker)) - (await startUpMs("export default { fetch() {} };")));
  return {
    workerGzipKilobytes: gzipSync(worker).length / 1000,
    workerStartUpMs: median(added),
    sdkGzipKilobytes: gzipSync(sdk.outputFiles[0]?.contents ?? "").length / 1000,
  };
}

/** Workerd runs a worker's top level before it listens. */
async function startUpMs(contents: string): Promise<number> {
  const startMs = performance.now();
  const modules = [{ type: "ESModule" as const, path: "worker.js", contents }];
  const miniflare = new Miniflare({ cf: false, compatibilityDate: COMPATIBILITY_DATE, modules });
  await miniflare.ready;
  const tookMs = performance.now() - startMs;
  await miniflare.dispose();
  return tookMs;
}
