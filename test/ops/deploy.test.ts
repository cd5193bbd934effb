// Nothing here reaches Cloudflare. A stand-in plays wrangler's command, and deploy.slow.ts has the real one.

import { execSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { tidehost } from "../support/cli.ts";
import { scratch, spawnTidehost } from "../support/command.ts";
import { blockIn, NOT_CI, OBJECTS } from "./deploy-support.ts";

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

const TOML = readFileSync("wrangler.toml", "utf8");
const BOUND = { durable_objects: { bindings: OBJECTS } };
const LIMITED = { ...BOUND, ratelimits: [{ name: "JOIN_LIMIT", namespace_id: "7" }] };

/** A configuration whose environments can all be deployed. */
const withEnvironments = (...names) => ({
  "wrangler.json": { ...BOUND, env: Object.fromEntries(names.map((name) => [name, BOUND])) },
});

function project(files = {}, run = tidehost) {
  const dir = scratch({
    "wrangler.toml": TOML,
    "node_modules/wrangler/index.js": `module.exports = require(${JSON.stringify(resolve("node_modules/wrangler"))});`,
    "node_modules/wrangler/package.json": JSON.stringify({ bin: { wrangler: "cli.js" } }),
    "node_modules/wrangler/cli.js": STAND_IN,
    ...files,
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
      run(["deploy", ...args], {
        cwd: dir,
        env: { ...NOT_CI, STAND_IN: JSON.stringify(cloud), ...env },
      }),
  };
}

/** A command that reads it needs its own process, since esbuild keeps the folder that it was first used in. */
const WITH_PROFILES = `import { defineGame, z } from "tidehost/game";
export default defineGame({ profile: z.object({ gold: z.int().default(0) }) });`;

test.each([
  [[], TOML],
  [
    ["--env", "staging"],
    `${TOML}\n${OBJECTS.map(({ name, class_name }) => `[[env.staging.durable_objects.bindings]]\nname = "${name}"\nclass_name = "${class_name}"\n`).join("")}`,
  ],
])("a game that adds profiles is told which lines to add, and deploys with them: %j", async (args, toml) => {
  const { dir, deploy, calls } = project({ "game.ts": WITH_PROFILES, "wrangler.toml": toml }, spawnTidehost);
  const { status, stderr } = await deploy({}, ["--dry-run", ...args]);
  expect([status, calls()]).toEqual([1, []]);
  expect(stderr).toContain("export const { Profile } = host;");
  expect(blockIn(stderr)).toContain('[[migrations]]\ntag = "profiles"\nnew_sqlite_classes = ["Profile"]');
  writeFileSync(join(dir, "wrangler.toml"), `${toml}\n${blockIn(stderr)}`);
  expect((await deploy({}, ["--dry-run", ...args])).status).toBe(0);
});

test("a wrangler.json that lacks the profiles' binding is told which lists to add to", async () => {
  const { deploy } = project({ "game.ts": WITH_PROFILES, ...withEnvironments("staging") }, spawnTidehost);
  expect(
    blockIn((await deploy({}, ["--dry-run", "--env", "staging"])).stderr)
      .trim()
      .split("\n"),
  ).toEqual([
    'env.staging.durable_objects.bindings: {"name":"PROFILES","class_name":"Profile"}',
    'migrations: {"tag":"profiles","new_sqlite_classes":["Profile"]}',
  ]);
});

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
  const { deploy, calls } = project(withEnvironments("staging; ls"));
  expect((await deploy({ list }, ["--env", "staging; ls"])).status).toBe(0);
  expect(Object.keys(calls().at(-1).secrets ?? {})).toEqual(given);
  for (const { args } of calls()) expect(args).toContain("--env=staging; ls");
});

test.each([
  ["Authentication error [code: 10000]", {}, "wrangler login"],
  ["Authentication error [code: 10000]", { CI: "true" }, "Set CLOUDFLARE_API_TOKEN"],
  ["Authentication error [code: 10000]", { CLOUDFLARE_API_TOKEN: "stale" }, "Set CLOUDFLARE_API_TOKEN"],
  ["fetch failed", {}, "Mend what it says"],
])(
  "if listing the secrets fails with %j under %j, none is guessed to be missing",
  async (list, env, advice) => {
    const { deploy, calls } = project();
    const { status, stderr } = await deploy({ list }, [], env);
    expect([status, calls().length]).toEqual([1, 1]);
    expect(stderr).toContain(list);
    expect(stderr.trim().split("\n").at(-1)).toContain(advice);
  },
);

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

test.each([
  [{ CI: "true" }, "put ADMIN_TOKEN`"],
  [{ JENKINS_URL: "http://127.0.0.1" }, "put ADMIN_TOKEN`"],
  [{ WORKERS_CI: "1", CLOUDFLARE_ENV: "staging" }, 'put ADMIN_TOKEN --env "staging"`'],
  [{ WRANGLER_CI_OVERRIDE_NAME: "other" }, 'put ADMIN_TOKEN --name "other"`'],
])("under %j, a deploy makes no token, and says how to set one", async (env, command) => {
  const { dir, deploy, calls } = project(withEnvironments("staging"));
  const { status, stdout } = await deploy({ list: NEW_WORKER }, [], env);
  expect([status, Object.keys(calls().at(-1).secrets)]).toEqual([0, ["TICKET_SECRET"]]);
  expect(readdirSync(dir).filter((name) => name.includes("token"))).toEqual([]);
  expect(stdout).toContain(command);
});

test("CI uploads a token that it was given as a file, and CI=false is not CI", async () => {
  const { deploy, calls, read } = project();
  await deploy({ list: [] }, [], { CI: "false" });
  await deploy({ list: [] }, [], { CI: "true" });
  expect(read(".admin-token")).toHaveLength(64);
  expect(calls().at(-1).secrets.ADMIN_TOKEN).toBe(read(".admin-token"));
});

test("a token file that PowerShell saved is read", async () => {
  const token = "a-long-token-from-the-vault";
  const { deploy, calls } = project({ ".admin-token": Buffer.from(`\uFEFF${token}\r\n`, "utf16le") });
  await deploy({ list: [] });
  expect(calls().at(-1).secrets.ADMIN_TOKEN).toBe(token);
});

test("each environment has a token file of its own, which git ignores even in an older project", async () => {
  const names = ["staging", "Staging", "../game.ts", ".gitignore", "x".repeat(300)];
  const { dir, deploy, calls, read } = project({
    ...withEnvironments(...names),
    ".gitignore": ".admin-token\n",
  });
  const files = [];
  for (const args of [[], ...names.map((name) => ["--env", name])]) {
    const file = /token is in (\S+)\. /.exec((await deploy({ list: [] }, args)).stdout)[1];
    expect(read(file)).toBe(calls().at(-1).secrets.ADMIN_TOKEN);
    expect(statSync(join(dir, file)).mode & 0o077).toBe(0);
    files.push(file);
  }
  expect(files.slice(0, 2)).toEqual([".admin-token", ".admin-tokens/env-staging"]);
  for (const file of files.slice(1)) expect(file).toMatch(/^\.admin-tokens\/[a-z0-9._-]+$/);
  expect(new Set(files.map(read)).size).toBe(names.length + 1);
  const untracked = execSync("git init -q && git status --porcelain -uall", { cwd: dir, encoding: "utf8" });
  expect(untracked).toContain("wrangler.json");
  expect(untracked).not.toContain("token");
});

test.each([
  ["--env", {}, ["--env", "staging"], {}],
  ["--env in a dry run", {}, ["--env", "staging", "--dry-run"], {}],
  ["CLOUDFLARE_ENV", { ".env": "CLOUDFLARE_ENV=other" }, [], { CLOUDFLARE_ENV: "staging" }],
  ["a .env file", { ".env": "CLOUDFLARE_ENV=other", ".env.local": "CLOUDFLARE_ENV=staging" }, [], {}],
  ["a .env file from Windows", { ".env": "\uFEFFCLOUDFLARE_ENV=staging\r\n" }, [], {}],
])("a bare environment that is chosen by %s is refused before wrangler runs", async (_, files, args, env) => {
  const { deploy, calls } = project({ "wrangler.toml": `${TOML}\n[env.staging]\n`, ...files });
  const { status, stderr } = await deploy({ list: [] }, args, env);
  expect([status, calls()]).toEqual([1, []]);
  expect(stderr).toContain(
    'wrangler.toml: the environment "staging" does not bind SESSIONS or SESSION_INDEX',
  );
});

test("an empty --env chooses the top level, whatever CLOUDFLARE_ENV says", async () => {
  const { deploy, read } = project();
  expect((await deploy({ list: [] }, ["--env", ""], { CLOUDFLARE_ENV: "staging" })).status).toBe(0);
  expect(read(".admin-token")).toHaveLength(64);
});

test.each(["stagign", "constructor"])(
  "the unknown environment %s is refused, and the known are named",
  async (name) => {
    const { deploy, calls } = project(withEnvironments("staging", "live"));
    const { status, stderr } = await deploy({ list: [] }, ["--env", name]);
    expect([status, calls()]).toEqual([1, []]);
    expect(stderr).toContain(`wrangler.json has no environment "${name}". It has "staging" and "live".`);
  },
);

const atTheEnd = (text, block) => `${text}${block}`;
const json = (env) => JSON.stringify({ ...BOUND, env });
const WITH_LIVE = `${TOML}\n[env.live]\n`;

test.each([
  ["a name that needs quotes", "wrangler.toml", WITH_LIVE, 'eu.west "2"', "at the end of", atTheEnd],
  ["vars of its own", "wrangler.toml", `${TOML}\n[env.a.vars]\nX = "1"\n`, "a", "at the end of", atTheEnd],
  [
    "a BOM and CRLF",
    "wrangler.toml",
    `\uFEFF${WITH_LIVE.replaceAll("\n", "\r\n")}`,
    "live",
    "at the end of",
    atTheEnd,
  ],
  [
    "vars of every type",
    "wrangler.toml",
    '[vars]\n"a b" = { list = [1, true, "x\\ny"] }\n[env.a]\n',
    "a",
    "at the end of",
    atTheEnd,
  ],
  ["a top level with no bindings", "wrangler.toml", 'name = "game"\n', "", "at the end of", atTheEnd],
  [
    "a second environment",
    "wrangler.jsonc",
    `// A comment\n${json({ live: {} })}`,
    "staging",
    'first inside "env"',
    (text, block) => text.replace('"env":{', `"env":{${block}`),
  ],
  [
    "a half-bound environment",
    "wrangler.json",
    json({ staging: { durable_objects: { bindings: [OBJECTS[0]] } } }),
    "staging",
    'in place of the "staging"',
    (text, block) => text.replace(/"staging".*/, `${block}}}`),
  ],
])("with %s in %s, the block that is shown is accepted", async (_, file, text, name, says, paste) => {
  const { dir, deploy } = project({ [file]: text });
  const { status, stderr } = await deploy({ list: [] }, ["--env", name, "--dry-run"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(says)]);
  writeFileSync(join(dir, file), paste(text, blockIn(stderr)));
  expect(await deploy({ list: [] }, ["--env", name, "--dry-run"])).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["wrangler.toml", TOML, atTheEnd],
  ["wrangler.json", JSON.stringify(LIMITED), (text, block) => text.replace("{", `{${block}`)],
])(
  "--env still deploys a %s that has no environments, and shows how to part the rate limits",
  async (file, text, paste) => {
    const { dir, deploy } = project({ [file]: text });
    const { status, stderr } = await deploy({ list: [] }, ["--env", "staging"]);
    expect([status, stderr]).toEqual([0, expect.stringContaining("a copy of the top level")]);
    writeFileSync(join(dir, file), paste(text, blockIn(stderr)));
    expect(await deploy({ list: [] }, ["--env", "staging"])).toMatchObject({ status: 0, stderr: "" });
  },
);

test("an environment that shares a rate limit's namespace is deployed, with a warning", async () => {
  const { deploy } = project({ "wrangler.json": { ...LIMITED, env: { staging: LIMITED } } });
  expect(await deploy({ list: [] }, ["--env", "staging"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('JOIN_LIMIT has namespace_id "7" in another environment too'),
  });
});

test.each([
  [{ ".env": "WRANGLER_CI_OVERRIDE_NAME=$GAME" }, /^.env: WRANGLER_CI_OVERRIDE_NAME refers to another/],
  [{ "wrangler.toml": 'name = "game"\nmain = \n' }, /^wrangler.toml:2:8 /],
  [{ "wrangler.jsonc": '{ "env": { "a": { "ratelimits": 1 } } }' }, /^wrangler.jsonc {2}env.a.ratelimits: /],
  [
    { "node_modules/wrangler/index.js": 'throw new TypeError("too new for this Node");' },
    /too new for this Node.*Put "wrangler": "\d/s,
  ],
])("with %j, the refusal names the fault", async (files, fault) => {
  const { deploy, calls } = project(files);
  const { status, stderr } = await deploy({ list: [] });
  expect([status, calls()]).toEqual([1, []]);
  expect(stderr).toMatch(fault);
});
