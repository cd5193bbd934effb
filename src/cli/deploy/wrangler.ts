import { type SpawnSyncReturns, type StdioOptions, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Failure } from "../failure.ts";

/** The banner is what asks the registry for updates. */
const QUIET = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
};

/** Lets wrangler talk to the user. */
export function runWrangler(args: string[]): void {
  if (spawnWrangler(args, "inherit").status !== 0)
    throw new Failure("Wrangler failed, and says why above. Mend that, and deploy again.");
}

/** What wrangler prints, kept from the user. */
export function askWrangler(args: string[]): { ok: boolean; answer: string; complaint: string } {
  const { status, stdout, stderr } = spawnWrangler(args, ["ignore", "pipe", "pipe"]);
  return {
    ok: status === 0,
    answer: stripVTControlCharacters(stdout),
    complaint: stripVTControlCharacters(stderr).trim(),
  };
}

function spawnWrangler(args: string[], stdio: StdioOptions): SpawnSyncReturns<string> {
  const env = { ...QUIET, ...process.env };
  return spawnSync(process.execPath, [findWrangler(), ...args], { stdio, env, encoding: "utf8" });
}

/** The project's own. It is run without a shell, so no argument is ever read as a command. */
function findWrangler(): string {
  const require = createRequire(resolve("package.json"));
  try {
    const manifest = require.resolve("wrangler/package.json");
    return join(dirname(manifest), require(manifest).bin.wrangler);
  } catch {
    throw new Failure("This project has no wrangler. Run `npm install --save-dev wrangler`.");
  }
}
