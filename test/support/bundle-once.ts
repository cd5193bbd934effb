import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleWorker } from "../../src/cli/bundle.ts";

const STAND_IN = JSON.stringify("The content goes here.");
const bundles = new Map();

/** As `bundleWorker`, for a worker with no game.ts. It bundles each entry once, and then only swaps the content. */
export async function bundleOnce(entry, dir) {
  const [contentFile, workerFile] = [join(dir, "content.json"), join(dir, "worker.js")];
  const content = readFileSync(contentFile, "utf8");
  if (!bundles.has(entry)) {
    writeFileSync(contentFile, STAND_IN);
    await bundleWorker(entry, dir);
    bundles.set(entry, readFileSync(workerFile, "utf8").split(STAND_IN));
  }
  writeFileSync(workerFile, bundles.get(entry).join(`JSON.parse(${JSON.stringify(content)})`));
  return [];
}
