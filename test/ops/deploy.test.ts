// Nothing here reaches Cloudflare. A stand-in plays wrangler, and dry-run.e2e.ts has the real one.

import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";

/** Answers `secret list` as the test says, and notes each call with the secrets that it was handed. */
const STAND_IN = `
const fs = require("node:fs");
const args = process.argv.slice(2);
const { list, deployStatus = 0 } = JSON.parse(process.env.STAND_IN);
const file = args.includes("--secrets-file") ? args.at(-1) : undefined;
const call = { args, file, secrets: file && JSON.parse(fs.readFileSync(file)), metrics: process.env.WRANGLER_SEND_METRICS };
fs.appendFileSync("calls", JSON.stringify(call) + "\\n");
if (args[0] === "deploy") process.exitCode = deployStatus;
else if (Array.isArray(list)) console.log("[notice]\\n" + JSON.stringify(list.map((name) => ({ name })), null, 2));
else { console.error(list); process.exitCode = 1; }
`;
const NEW_WORKER = '✘ [ERROR] Worker "my-game" not found.';

function project() {
  const dir = scratch({
    "wrangler.toml": "",
    "node_modules/wrangler/package.json": JSON.stringify({ bin: { wrangler: "cli.js" } }),
    "node_modules/wrangler/cli.js": STAND_IN,
  });
  cpSync("data", join(dir, "data"), { recursive: true });
  const read = (name) =>
    existsSync(join(dir, name)) ? readFileSync(join(dir, name), "utf8").trim() : undefined;
  return {
    dir,
    read,
    calls: () =>
      read("calls")
        ?.split("\n")
        .map((line) => JSON.parse(line)) ?? [],
    deploy: (cloud, args = [], env = {}) =>
      tidehost(["deploy", ...args], { cwd: dir, env: { STAND_IN: JSON.stringify(cloud), ...env } }),
  };
}

test("a first deploy uploads both secrets with the code, and keeps the token without showing it", async () => {
  const { dir, deploy, calls, read } = project();
  const { status, stdout, stderr } = await deploy({ list: NEW_WORKER });
  const { args, secrets, file, metrics } = calls().at(-1);
  expect([status, args[0], metrics]).toEqual([0, "deploy", "false"]);
  expect(secrets).toEqual({
    TICKET_SECRET: expect.stringMatching(/^[0-9a-f]{64}$/),
    ADMIN_TOKEN: read(".admin-token"),
  });
  expect(secrets.ADMIN_TOKEN).not.toBe(secrets.TICKET_SECRET);
  for (const secret of Object.values(secrets)) expect(stdout + stderr + args).not.toContain(secret);
  expect(statSync(join(dir, ".admin-token")).mode & 0o077).toBe(0);
  expect(existsSync(file)).toBe(false);
});

test.each([
  [["TICKET_SECRET", "ADMIN_TOKEN"], []],
  [["ADMIN_TOKEN", "OTHER"], ["TICKET_SECRET"]],
  [[], ["TICKET_SECRET", "ADMIN_TOKEN"]],
])("a worker that has %j is given %j", async (list, given) => {
  const { deploy, calls } = project();
  expect((await deploy({ list }, ["--env", "staging; ls"])).status).toBe(0);
  expect(Object.keys(calls().at(-1).secrets ?? {})).toEqual(given);
  for (const { args } of calls()) expect(args).toContain("--env=staging; ls");
});

test("if the secrets cannot be listed, none is guessed to be missing", async () => {
  const { deploy, calls } = project();
  const { status, stderr } = await deploy({ list: "Authentication error [code: 10000]" });
  expect([status, calls().length]).toEqual([1, 1]);
  expect(stderr).toMatch(/Authentication error.*wrangler login/s);
});

test("a deploy that fails says so, and its second try uploads the same token", async () => {
  const { deploy, calls } = project();
  expect(await deploy({ list: NEW_WORKER, deployStatus: 1 })).toMatchObject({ status: 1, stdout: "" });
  await deploy({ list: NEW_WORKER });
  expect(calls()[3].secrets.ADMIN_TOKEN).toBe(calls()[1].secrets.ADMIN_TOKEN);
  expect(existsSync(calls()[1].file)).toBe(false);
});

test("ADMIN_TOKEN is taken from the environment, unless it is weak", async () => {
  const { deploy, calls, read } = project();
  expect((await deploy({ list: [] }, [], { ADMIN_TOKEN: "dev" })).status).toBe(1);
  const ADMIN_TOKEN = "a-long-token-from-the-vault";
  await deploy({ list: [] }, [], { ADMIN_TOKEN });
  expect(calls().filter(({ secrets }) => secrets)).toMatchObject([{ secrets: { ADMIN_TOKEN } }]);
  expect(read(".admin-token")).toBeUndefined();
});

test.each(["data/tide.json", "game.ts"])(
  "a fault in %s stops the deploy before wrangler is asked anything",
  async (file) => {
    const { dir, deploy, calls } = project();
    writeFileSync(join(dir, file), "{");
    const { status, stderr } = await deploy({ list: [] });
    expect([status, calls()]).toEqual([1, []]);
    expect(stderr).toContain(`${file}:1:`);
  },
);

test("a dry run asks for no secret, and makes none", async () => {
  const { deploy, calls, read } = project();
  await deploy({ list: [] }, ["--dry-run"]);
  expect(calls().map(({ args }) => args)).toEqual([["deploy", "--dry-run"]]);
  expect(read(".admin-token")).toBeUndefined();
});
