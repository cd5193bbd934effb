// Builds what the package ships in dist/. Each part is built only if its sources have changed.
// It is JavaScript, so that it can run before anything has been compiled.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const require = createRequire(import.meta.url);

/** An installed copy comes built, and without the command line's source. */
const isCheckout = existsSync(join(ROOT, "src/cli/main.ts"));

export function buildCommand() {
  return unlessFresh("cli", async () => {
    const entryPoints = { main: "src/cli/main.ts", thread: "src/cli/soak/thread.ts" };
    // Split, so that a command loads only the libraries that it uses.
    const written = await bundle({ entryPoints, outdir: "dist/cli", splitting: true });
    for (const name of readdirSync(join(ROOT, "dist/cli"))) {
      const path = join(ROOT, "dist/cli", name);
      if (name.endsWith(".js") && !written.includes(path)) rmSync(path, { force: true });
    }
  });
}

export function buildLibraries() {
  const entryPoints = {
    client: "src/client/index.ts",
    bots: "src/bots/index.ts",
    game: "src/sim/game/index.ts",
  };
  return unlessFresh("libraries", () => bundle({ entryPoints, outdir: "dist" }));
}

export function buildTypes() {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  // An install that leaves out development tools still gets a command that works.
  if (!existsSync(tsc)) return undefined;
  return unlessFresh("types", () => {
    rmSync(join(ROOT, "dist/types"), { recursive: true, force: true });
    execFileSync(process.execPath, [tsc, "-p", "scripts/tsconfig.types.json"], {
      cwd: ROOT,
      stdio: [0, 2, 2],
    });
  });
}

async function unlessFresh(part, build) {
  if (!isCheckout) return;
  const stampFile = join(ROOT, "dist", `${part}.stamp`);
  const stamp = hashSources();
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  rmSync(stampFile, { force: true });
  await build();
  replaceFile(stampFile, stamp);
}

function hashSources() {
  const sources = readdirSync(join(ROOT, "src"), { recursive: true }).filter((name) =>
    /(^|[\\/])\w[^\\/]*\.(ts|json)$/.test(name),
  );
  const hash = createHash("sha1");
  for (const path of [
    "package.json",
    "scripts/build.js",
    ...sources.sort().map((name) => join("src", name)),
  ]) {
    hash.update(path).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest("hex");
}

async function bundle(options) {
  const { outputFiles } = await require("esbuild").build({
    ...options,
    absWorkingDir: ROOT,
    bundle: true,
    format: "esm",
    target: "es2023",
    packages: "external",
    logLevel: "warning",
    write: false,
  });
  for (const { path, contents } of outputFiles) replaceFile(path, contents);
  return outputFiles.map(({ path }) => path);
}

/** In one step, because another command may be starting from the same files. */
function replaceFile(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}
