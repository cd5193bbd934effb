import { appendFileSync, cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch, spawnTidehost } from "../support/command.ts";
import { blockIn } from "./deploy-support.ts";

const BINDINGS = ["SESSIONS", "SESSION_INDEX", "CREATE_LIMIT", "JOIN_LIMIT", "IDLE_MINUTES"];

test("this repository's own worker passes the real wrangler's dry run", async () => {
  const { status, stdout, stderr } = await spawnTidehost(["deploy", "--dry-run"]);
  expect(status, stderr).toBe(0);
  for (const binding of BINDINGS) expect(stdout).toContain(`env.${binding}`);
});

test("the block that is shown for a bare environment passes the dry run when pasted", async () => {
  // Our own, but with a worker that needs no build.
  const toml = readFileSync("wrangler.toml", "utf8")
    .replace(/^main = .*/m, 'main = "worker.js"')
    .replace(/^\[(build|alias|assets)]\n(.+\n)+/gm, "");
  const cwd = scratch({
    "wrangler.toml": `${toml}\n[env.staging]\nname = "trial"\n`,
    "worker.js": "export class Session {} export class SessionIndex {} export default {};",
  });
  cpSync("data", join(cwd, "data"), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  const args = ["deploy", "--dry-run", "--env", "staging"];
  const refused = await spawnTidehost(args, { cwd });
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("at the end of wrangler.toml"),
  });

  appendFileSync(join(cwd, "wrangler.toml"), blockIn(refused.stderr));
  const { status, stdout, stderr } = await spawnTidehost(args, { cwd });
  expect([status, stderr]).toEqual([0, ""]);
  for (const binding of BINDINGS) expect(stdout).toContain(`env.${binding}`);
});
