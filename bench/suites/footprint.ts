import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { bundleContent, bundleWorker } from "../../src/cli/bundle.ts";
import { COMPATIBILITY_DATE } from "../../src/cli/host/local-host.ts";
import { loadContent } from "../../src/content/load.ts";
import type { Content } from "../../src/content/schema/content.ts";
import { bakeMesh } from "../../src/sim/map/navmesh/bake.ts";
import { openGround } from "../../src/sim/map/navmesh/ground.ts";
import { compileTerrain } from "../../src/sim/map/terrain.ts";
import { randomFrom } from "../../src/sim/math/random.ts";
import { type Figures, median, microsOf } from "../measure.ts";
import { shippedContent } from "../work/content.ts";
import { OUR_WORKER } from "../work/workerd.ts";

const REPEATS = 7;
const BIG_LANDS = 40;
const BIG_SIDE = 256;
const ROCK_SHARE = 0.05;

export async function footprint(): Promise<Figures> {
  const worker = await workerOf(shippedContent());
  const bigWorker = await workerOf(withBigLands(shippedContent()));
  const options = { bundle: true, minify: true, format: "esm", write: false } as const;
  const sdk = await build({ ...options, external: ["ws"], entryPoints: ["src/client/index.ts"] });
  return {
    workerGzipKilobytes: gzipSync(worker).length / 1000,
    workerStartUpMs: await addedStartUpMs(worker),
    bigWorkerMegabytes: Buffer.byteLength(bigWorker) / 1_000_000,
    bigWorkerStartUpMs: await addedStartUpMs(bigWorker),
    bigMeshOpenMs: meshOpenMs(rockyRows(0)),
    sdkGzipKilobytes: gzipSync(sdk.outputFiles[0]?.contents ?? "").length / 1000,
  };
}

/** Rocks lie one by one, since a mesh grows with the corners on a land. The shore by the dock is clear. */
function rockyRows(seed: number): string[] {
  const random = randomFrom(`rocks ${seed}`);
  return Array.from({ length: BIG_SIDE }, () =>
    Array.from({ length: BIG_SIDE }, (_, x) => (x > 16 && random() < ROCK_SHARE ? "#" : ".")).join(""),
  );
}

function withBigLands(content: Content): Content {
  const dock = { at: [0.5, 128.5], side: "west", depositPoint: [2.5, 128.5] };
  const lands = Array.from({ length: BIG_LANDS }, (_, i) => [
    `big-${i}`,
    { name: `Big ${i}`, rows: rockyRows(i), dock },
  ]);
  return loadContent({ ...content, lands: { ...content.lands, ...Object.fromEntries(lands) } });
}

async function workerOf(content: Content): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), "tidehost-bench-"));
  bundleContent(content, dir);
  await bundleWorker(OUR_WORKER, dir);
  const worker = readFileSync(join(dir, "worker.js"), "utf8");
  rmSync(dir, { recursive: true });
  return worker;
}

/** What the first search on a land waits for. */
function meshOpenMs(rows: string[]): number {
  const terrain = compileTerrain(rows);
  const baked = bakeMesh(terrain);
  return median(Array.from({ length: REPEATS }, () => microsOf(() => openGround(terrain, baked)))) / 1000;
}

async function addedStartUpMs(worker: string): Promise<number> {
  const added: number[] = [];
  for (let i = 0; i < REPEATS; i++)
    added.push((await startUpMs(worker)) - (await startUpMs("export default { fetch() {} };")));
  return median(added);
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
