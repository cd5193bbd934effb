// Builds what the package ships in dist/. Each part is built only if its sources have changed.
// It is JavaScript, so that it can run before anything has been compiled.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const require = createRequire(import.meta.url);

/** An installed copy comes built, and without the command line's source. */
const isCheckout = existsSync(join(ROOT, "src/cli/main.ts"));

export function buildCommand() {
  return unlessFresh("cli", async () => {
    const entryPoints = {
      main: "src/cli/main.ts",
      thread: "src/cli/soak/thread.ts",
      reaper: "src/cli/host/reaper.ts",
    };
    // Split, so that a command loads only the libraries that it uses.
    keepOnly("dist/cli", await bundle({ entryPoints, outdir: "dist/cli", splitting: true }));
  });
}

export function buildLibraries() {
  const entryPoints = {
    client: "src/client/index.ts",
    bots: "src/bots/index.ts",
    game: "src/sim/script/index.ts",
  };
  return unlessFresh("libraries", () => bundle({ entryPoints, outdir: "dist" }));
}

export function buildTypes() {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  // An install that leaves out development tools still gets a command that works.
  if (!existsSync(tsc)) return undefined;
  return unlessFresh("types", () => {
    const draft = mkdtempSync(join(tmpdir(), "tidehost-types-"));
    try {
      const args = [tsc, "-p", "scripts/tsconfig.types.json", "--outDir", draft];
      execFileSync(process.execPath, args, { cwd: ROOT, stdio: ["ignore", 2, 2] });
      const written = filesIn(draft).map((name) =>
        replaceFile(join(ROOT, "dist/types", name), readFileSync(join(draft, name))),
      );
      keepOnly("dist/types", written);
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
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
  const sources = filesIn(join(ROOT, "src")).map((name) => join("src", name));
  const hash = createHash("sha1");
  for (const path of ["package.json", "scripts/build.js", ...sources]) {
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
  return outputFiles.map(({ path, contents }) => replaceFile(path, contents));
}

/** In one step, because another command may be starting from the same files, or packing them. */
function replaceFile(path, contents) {
  const draft = join(ROOT, "dist", `draft-${process.pid}`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
  return path;
}

function keepOnly(folder, paths) {
  const present = filesIn(join(ROOT, folder)).map((name) => join(ROOT, folder, name));
  for (const path of present) if (!paths.includes(path)) rmSync(path, { force: true });
}

/** Without an editor's lock files, which start with a dot and may lead nowhere. */
function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => /^\w.*\.(ts|js|json)$/.test(basename(name)))
    .sort();
}
