// The real wrangler, against an API on loopback.

import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch, spawnTidehost } from "../support/command.ts";
import { fakeCloudflare, OBJECTS } from "./deploy-support.ts";

const [STUDIO, PERSONAL] = ["a".repeat(32), "b".repeat(32)];
const CONFIG = {
  name: "game",
  main: "worker.js",
  compatibility_date: "2026-04-26",
  durable_objects: { bindings: OBJECTS },
};

async function project(files) {
  const cwd = scratch({
    "worker.js": "export class Session {} export class SessionIndex {} export default {};",
    ...files,
  });
  cpSync("data", join(cwd, "data"), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"));
  const cloud = await fakeCloudflare(cwd, [STUDIO, PERSONAL]);
  const deploy = (args, env) =>
    spawnTidehost(["deploy", ...args], {
      cwd,
      env: { ...cloud.env, WRANGLER_CACHE_DIR: join(cwd, "cache"), ...env },
    });
  return { cwd, workers: cloud.workers, deploy };
}

const RENAMED = { WORKERS_CI: "1", WRANGLER_CI_OVERRIDE_NAME: "other" };

test.for([
  ["Workers Builds renames it", { "wrangler.json": { ...CONFIG, account_id: STUDIO } }, [], RENAMED],
  [
    "Workers Builds renames an environment that has an account and a .env file of its own",
    {
      "wrangler.json": {
        ...CONFIG,
        account_id: PERSONAL,
        env: { staging: { durable_objects: CONFIG.durable_objects, account_id: STUDIO } },
      },
      ".env.staging": "CLOUDFLARE_API_TOKEN=not-a-real-token",
    },
    ["--env", "staging"],
    { ...RENAMED, CLOUDFLARE_API_TOKEN: undefined },
  ],
  [
    "a generated configuration renames it",
    {
      "wrangler.json": { ...CONFIG, account_id: STUDIO },
      ".wrangler/deploy/config.json": { configPath: "../../built.json" },
      "built.json": { ...CONFIG, name: "other", account_id: STUDIO },
    },
    [],
    { CI: "true" },
  ],
])("a worker keeps its secret when %s", async ([, files, args, env]) => {
  const { workers, deploy } = await project(files);
  workers[`${STUDIO}/other`] = { TICKET_SECRET: "first" };
  const ADMIN_TOKEN = "a-long-token-from-the-vault";
  const { status, stderr } = await deploy(args, { ...env, ADMIN_TOKEN });
  expect(status, stderr).toBe(0);
  expect(workers).toEqual({ [`${STUDIO}/other`]: { TICKET_SECRET: "first", ADMIN_TOKEN } });
});

test("with several accounts, a first deploy says how to choose one, and then goes there", async () => {
  const { cwd, workers, deploy } = await project({ "wrangler.json": CONFIG });
  const { status, stderr } = await deploy([], {});
  expect([status, workers, existsSync(join(cwd, ".admin-token"))]).toEqual([1, {}, false]);
  expect(stderr).toMatch(new RegExp(`${STUDIO}.*${PERSONAL}.*in wrangler.json as account_id`, "s"));
  expect(stderr).not.toMatch(/log(ged)? ?in/);

  expect((await deploy([], { CLOUDFLARE_ACCOUNT_ID: PERSONAL })).status).toBe(0);
  const ADMIN_TOKEN = readFileSync(join(cwd, ".admin-token"), "utf8").trim();
  expect(workers).toEqual({ [`${PERSONAL}/game`]: { TICKET_SECRET: expect.any(String), ADMIN_TOKEN } });
});
