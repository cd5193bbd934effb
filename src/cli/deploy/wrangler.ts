import { type SpawnSyncReturns, type StdioOptions, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import ours from "../../../package.json" with { type: "json" };
import { Failure } from "../failure.ts";

/** Wrangler checks the registry for updates as it prints its banner, so hiding the banner stops that. */
const QUIET = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
};

const ADD_WRANGLER = `Put "wrangler": "${ours.devDependencies.wrangler}" in package.json's devDependencies, and install.`;

interface Installed {
  dir: string;
  manifest: { version: string; bin: { wrangler: string }; engines?: { node?: string } };
}

/** The part of wrangler's library that finds and parses its configuration, in any of its three formats. */
export interface WranglerLibrary {
  experimental_readRawConfig(
    args: object,
    options: { useRedirectIfAvailable: boolean },
  ): { rawConfig: unknown; configPath: string; userConfigPath: string };
}

/** Lets wrangler talk to the user. */
export function runWrangler(args: string[], env: NodeJS.ProcessEnv): void {
  if (spawnWrangler(args, "inherit", env).status !== 0)
    throw new Failure("Wrangler failed, and says why above. Mend that, and deploy again.");
}

/** What wrangler prints, kept from the user. */
export function askWrangler(
  args: string[],
  env: NodeJS.ProcessEnv,
): { ok: boolean; answer: string; complaint: string } {
  const { status, stdout, stderr } = spawnWrangler(args, ["ignore", "pipe", "pipe"], env);
  return {
    ok: status === 0,
    answer: stripVTControlCharacters(stdout),
    complaint: stripVTControlCharacters(stderr).trim(),
  };
}

export function loadWrangler(): WranglerLibrary {
  const { dir, manifest } = findWrangler();
  // Wrangler's own command hides its warnings too. They are about its code, which the user cannot mend.
  const { noDeprecation } = process;
  if (!noDeprecation) process.noDeprecation = true;
  try {
    const library = createRequire(resolve("package.json"))(dir);
    if (typeof library.experimental_readRawConfig !== "function") throw new Error("It has no config reader");
    return library;
  } catch (error) {
    throw new Failure(
      `Wrangler ${manifest.version} could not be loaded: ${(error as Error).message}\n` +
        `It asks for Node ${manifest.engines?.node}, and this is ${process.versions.node}. ${ADD_WRANGLER}`,
    );
  } finally {
    if (!noDeprecation) process.noDeprecation = false;
  }
}

/** Without a shell, so no argument is ever read as a command. */
function spawnWrangler(
  args: string[],
  stdio: StdioOptions,
  added: NodeJS.ProcessEnv = {},
): SpawnSyncReturns<string> {
  const { dir, manifest } = findWrangler();
  const env = { ...QUIET, ...process.env, ...added };
  const result = spawnSync(process.execPath, [join(dir, manifest.bin.wrangler), ...args], {
    stdio,
    env,
    encoding: "utf8",
  });
  if (result.error) throw new Failure(`Wrangler could not be run: ${result.error.message}`);
  return result;
}

/** Finds the wrangler that the project has installed. */
function findWrangler(): Installed {
  const require = createRequire(resolve("package.json"));
  try {
    const path = require.resolve("wrangler/package.json");
    return { dir: dirname(path), manifest: require(path) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    throw new Failure(`This project has no wrangler. ${ADD_WRANGLER}`);
  }
}
