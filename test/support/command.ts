import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const BIN = resolve("bin/tidehost.js");

/** The caller's environment, less whatever would let a test act on a real host or account. */
export const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(ADMIN_TOKEN|CLOUDFLARE_|CF_|WRANGLER_|NODE_TEST)/.test(name),
  ),
);

/** Runs a program to its end. It leaves the event loop free, for servers that the test itself runs. */
export function execute(program, args, { cwd = undefined, env = {} } = {}) {
  return new Promise((done) => {
    const options = { cwd, env: { ...CLEAN_ENV, ...env }, maxBuffer: 2 ** 26 };
    execFile(program, args, options, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

/** The command in a process of its own. `tidehost` in cli.ts is much quicker. */
export const spawnTidehost = (args, options = {}) => execute(process.execPath, [BIN, ...args], options);

/** A folder with these files in it, which lasts until the test ends. What is not text or bytes is saved as JSON. */
export function scratch(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "tidehost-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, body] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const asItIs = typeof body === "string" || body instanceof Uint8Array;
    writeFileSync(join(dir, name), asItIs ? body : JSON.stringify(body, null, 2));
  }
  return dir;
}
