import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { COMPATIBILITY_DATE } from "../../src/cli/host/local-host.ts";
import { join } from "../../src/client/index.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { spawnTidehost } from "../support/command.ts";
import { startDev } from "../support/dev.ts";
import { until } from "../support/until.ts";

const dir = mkdtempSync(joinPath(tmpdir(), "tidehost-dev-"));
const data = joinPath(dir, "data");

const state = ["--state", joinPath(dir, "state")];

/** As an editor saves: into another file, which then takes this one's name. */
function save(name, change) {
  writeFileSync(joinPath(dir, "draft"), change(readFileSync(joinPath("data", name), "utf8")));
  renameSync(joinPath(dir, "draft"), joinPath(data, name));
}

let api;
beforeAll(async () => {
  cpSync("data", data, { recursive: true });
  api = await startDev({ args: [...state, "--data", data, "--latency", "60"] });
});
afterAll(async () => {
  await api.stop();
  rmSync(dir, { recursive: true, force: true });
});

test("it serves the web client under a content security policy", async () => {
  const page = await fetch(`${api.url}/?session=x`, { headers: { connection: "close" } });
  expect(page.headers.get("content-security-policy")).toContain("default-src 'self'");
  expect(await page.text()).toContain("main.js");
});

test("a save reloads the content under a running game, and a broken file keeps the last good", async () => {
  const game = await join({ url: api.url, sessionId: (await api.create()).sessionId, name: "Ada" });
  expect(await until(() => game.rttMs)).toBeGreaterThanOrEqual(55);

  save("movement.json", (text) => text.replace('"moveSpeed": 5', '"moveSpeed": fast'));
  await until(() => api.output().includes("last good content"));
  expect(api.output()).toMatch(/movement\.json:3:\d+/);
  expect(game.status).toBe("connected");

  save("movement.json", (text) => text.replace('"moveSpeed": 5', '"moveSpeed": 6'));
  await until(() => game.content.movement.moveSpeed === 6 && game.status === "connected");
  game.leave();
});

test.each([
  ["a port that is in use", () => ["--port", new URL(api.url).port], 1, "in use"],
  ["a state folder that is in use", () => state, 1, `${state[1]}  Another \`tidehost dev\` is using`],
  ["a content folder that is not there", () => ["--data", joinPath(dir, "none")], 1, "no such folder"],
  ["a port that is no number", () => ["--port", "eighty"], 2, "whole number"],
])("%s is refused", async (_name, args, status, cause) => {
  const refused = await spawnTidehost(["dev", "--state", joinPath(dir, "other"), "--port", "0", ...args()]);
  expect(refused).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(cause) });
});

test("wrangler.toml agrees with what runs locally", () => {
  const toml = readFileSync("wrangler.toml", "utf8");
  expect(toml).toContain(`compatibility_date = "${COMPATIBILITY_DATE}"`);
  expect(toml).toContain(`IDLE_MINUTES = "${LIMITS.idleMinutes}"`);
  for (const limit of [LIMITS.createsPerMinute, LIMITS.joinsPerMinute])
    expect(toml).toContain(`limit = ${limit},`);
});
