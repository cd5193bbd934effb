import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { connect, enter } from "../../support/plain-client.ts";
import { ADMIN_TOKEN, startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { arena } from "../arena.ts";

const worker = join(import.meta.dirname, "trick-worker.ts");
const server = await startServer({ content: arena, worker, rateLimits: true });
afterAll(() => server.stop());

/** The operator is under no rate limit. */
const create = async (body = {}) =>
  (await server.call("POST", "/v1/sessions", { body, token: ADMIN_TOKEN })).body;
const failing = (...failures) => ({ headers: { failures: JSON.stringify(failures) } });
const RETRYABLE = { retryable: true };

test.each([
  ["a retryable failure is tried again on a new stub", [RETRYABLE, RETRYABLE], 200, 3],
  ["a third retryable failure is the last", [RETRYABLE, RETRYABLE, RETRYABLE], 503, 3],
  ["an overloaded object is left alone", [{ retryable: true, overloaded: true }], 503, 1],
  ["any other failure is not tried again", [{}], 503, 1],
])("%s", async (_, failures, status, stubs) => {
  const { sessionId } = await create();
  const answer = await server.approve(sessionId, {}, failing(...failures));
  expect([answer.status, answer.headers.get("stubs")]).toEqual([status, `${stubs}`]);
  expect(answer.code).toBe(status === 503 ? "unavailable" : undefined);
});

test("a world that nobody joined deletes itself after a day, and leaves nothing", async () => {
  const [young, old] = [await create(), await create({ seed: "old" })];
  const { ownerToken, sessionId } = await create();
  await (await enter(server, sessionId)).leave();
  const { body } = await server.call("GET", `/v1/sessions/${sessionId}/export`, { token: ownerToken });
  const joined = (await server.call("POST", "/v1/sessions/import", { body: { ...body, seed: "old" } })).body;

  const leftovers = async ({ sessionId }) => (await server.call("GET", `/leftovers/${sessionId}`)).body;
  await until(async () => (await sleep(250, leftovers(old))).length === 0);
  await until(async () => (await sleep(250, server.status(joined.sessionId))).counters.alarms > 0);
  expect((await server.status(old.sessionId)).error.code).toBe("sessionNotFound");
  const listed = (await server.call("GET", "/v1/sessions", { token: ADMIN_TOKEN })).body.sessions;
  const isListed = ({ sessionId }) => listed.some((entry) => entry.sessionId === sessionId);
  expect([young, old, joined].map(isListed)).toEqual([true, false, true]);
  expect(await leftovers(young)).not.toEqual([]);
});

test("no token, key or ticket is in the logs, in storage or in a replay", async () => {
  const playerKey = randomUUID();
  const { sessionId, ownerToken } = await create();
  const path = `/v1/sessions/${sessionId}`;
  const { url } = (await server.approve(sessionId, { playerKey, name: "Findable" })).body;
  const ticket = new URL(url).searchParams.get("ticket");
  const client = await connect(url);
  await until(() => client.last("state")?.tick > 60);
  const replay = await server.call("GET", `${path}/replay`, { token: ownerToken });

  // Each secret goes through a request that fails and is logged.
  const failed = () => server.logs.filter((line) => line.includes("requestFailed") && line.includes(path));
  await server.approve(sessionId, { playerKey }, failing({}));
  await expect(connect(url, [], failing({}))).rejects.toThrow("503");
  for (const token of [ownerToken, ADMIN_TOKEN])
    await server.call("GET", `${path}/export`, { token, ...failing({}) });
  await until(() => failed().length === 4);
  await client.leave();

  const files = readdirSync(server.stateDir, { recursive: true }).filter((name) => /\.sqlite/.test(name));
  const places = {
    storage: files.map((name) => readFileSync(join(server.stateDir, name), "latin1")).join(),
    replay: JSON.stringify(replay.body),
    logs: server.logs.join("\n"),
  };
  expect([places.storage.includes("Findable"), places.replay.includes("Findable")]).toEqual([true, true]);
  const secrets = { ownerToken, ADMIN_TOKEN, playerKey, ticket, signature: ticket.split(".").at(-1) };
  const leaks = Object.entries(places).flatMap(([place, text]) =>
    Object.keys(secrets).flatMap((name) => (text.includes(secrets[name]) ? `${name} in ${place}` : [])),
  );
  expect(leaks).toEqual([]);
  for (const line of failed())
    expect(JSON.parse(line)).toMatchObject({ level: "error", event: "requestFailed" });
});

test.each([
  ["creating", LIMITS.createsPerMinute, () => "/v1/sessions"],
  ["joining", LIMITS.joinsPerMinute, (sessionId) => `/v1/sessions/${sessionId}/join`],
])("%s is limited to %i a minute for each address", async (what, most, pathFor) => {
  const path = pathFor((await create()).sessionId);
  const from = (address) =>
    server.call("POST", path, {
      body: what === "joining" ? "{" : {},
      headers: { "cf-connecting-ip": address },
    });
  let allowed = 0;
  let answer = await from("192.0.2.1");
  // The count starts afresh each minute, which may begin during the test.
  for (; answer.status !== 429 && allowed <= 3 * most; answer = await from("192.0.2.1")) allowed++;
  expect(allowed).toBeGreaterThanOrEqual(most);
  expect([answer.code, answer.headers.get("retry-after")]).toEqual(["rateLimited", "60"]);
  expect((await from("192.0.2.2")).status).not.toBe(429);
});
