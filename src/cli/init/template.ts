// What `tidehost init` writes: template/, and the files that it makes from Tidehost's own.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { newNamespaceId } from "../deploy/namespace-id.ts";
import { Failure } from "../failure.ts";
import { PACKAGE_DIR } from "../files/project-paths.ts";

type File = [name: string, contents: string | Buffer];

const TARBALL = `${manifest.name}-${manifest.version}.tgz`;
/** This path works under every package manager. `npx` needs npm, and would fetch a command that it cannot find. */
const TIDEHOST = "node node_modules/tidehost/bin/tidehost.js";

export function projectFiles(name: string, tarball: Buffer): File[] {
  return [
    // npm leaves a .gitignore out of a package, so the template's has no dot.
    ...filesIn("template").map(([file, text]): File => [file.replace(/^gitignore$/, ".gitignore"), text]),
    ...filesIn("data").map(
      ([file, text]): File => [
        join("data", file),
        text.replace(/("\$schema": "[./]*)schemas/, "$1node_modules/tidehost/schemas"),
      ],
    ),
    ["package.json", `${JSON.stringify(packageJson(name), null, 2)}\n`],
    ["pnpm-workspace.yaml", pnpmSettings()],
    ["wrangler.toml", wranglerToml(name)],
    [join("vendor", TARBALL), tarball],
  ];
}

/** The project keeps a tarball rather than a path, so it installs on a teammate's machine too. */
export function packSelf(): Buffer {
  const cwd = mkdtempSync(join(tmpdir(), "tidehost-"));
  try {
    // On Windows npm is a batch file, which only a shell can run.
    const options = { cwd, encoding: "utf8" } as const;
    const { status, stderr, error } =
      process.platform === "win32"
        ? spawnSync(`npm pack --loglevel=error "${PACKAGE_DIR}"`, { ...options, shell: true })
        : spawnSync("npm", ["pack", "--loglevel=error", PACKAGE_DIR], options);
    if (status !== 0) throw new Failure(`npm could not pack Tidehost. ${error?.message ?? stderr}`);
    return readFileSync(join(cwd, TARBALL));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function filesIn(folder: string): [name: string, text: string][] {
  const root = join(PACKAGE_DIR, folder);
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(root, name)).isFile())
    .map((name) => [name, readFileSync(join(root, name), "utf8")]);
}

function packageJson(name: string): object {
  const tools = manifest.devDependencies;
  const setUp = "node set-up.js";
  return {
    name,
    private: true,
    type: "module",
    scripts: {
      "set-up": setUp,
      prestart: setUp,
      start: "tidehost dev",
      pretest: setUp,
      test: "tidehost check && tsc && node --test",
      predeploy: setUp,
      deploy: "tidehost deploy",
    },
    dependencies: { tidehost: `file:vendor/${TARBALL}` },
    // Exact, because a range lets pnpm and yarn choose a version that needs a newer Node than Tidehost does.
    devDependencies: {
      "@cloudflare/workers-types": tools["@cloudflare/workers-types"],
      typescript: tools.typescript,
      wrangler: tools.wrangler,
    },
    allowScripts: manifest.allowScripts,
  };
}

function pnpmSettings(): string {
  return [
    "# pnpm refuses to install until it is told which packages may run their install scripts.",
    "allowBuilds:",
    ...Object.entries(manifest.allowScripts).map(([name, allowed]) => `  "${name}": ${allowed}`),
    "# pnpm 9 needs this key.",
    "packages: []",
    "",
  ].join("\n");
}

/** From our own, so that a new project has the bindings that are tested. */
function wranglerToml(name: string): string {
  return readFileSync(join(PACKAGE_DIR, "wrangler.toml"), "utf8")
    .replace(/^name = .*/m, `name = "${name}"`)
    .replace(/^main = .*/m, 'main = "worker.ts"')
    .replace("npx tidehost", TIDEHOST)
    .replace(/^namespace_id = .*/gm, () => `namespace_id = "${newNamespaceId()}"`)
    .replace(/^"tidehost:game" = .*\r?\n/m, "");
}
