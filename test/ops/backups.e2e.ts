import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { hashText } from "../../src/sim/math/hash.ts";
import { tidehost } from "../support/cli.ts";
import { scratch } from "../support/command.ts";
import { enter } from "../support/plain-client.ts";
import { ADMIN_TOKEN } from "../support/server.ts";
import { asOperator, change, inBatches, ownServer } from "./support.ts";

async function sessions(cwd, ...args) {
  const result = await tidehost(["sessions", ...args], { cwd, env: { ADMIN_TOKEN } });
  return { ...result, json: args.includes("--json") && result.stdout !== "" && JSON.parse(result.stdout) };
}

const createMany = (server, count) => inBatches([...Array(count).keys()], (seed) => server.create({ seed }));
const isLocked = async (server, { sessionId }) => (await server.status(sessionId)).locked;

/** Stands before a server. While `answer` returns a status and a body for a session's backup, that is sent instead. */
async function gateway(server) {
  const gate = { url: "", passed: [], answer: (_id) => undefined };
  const proxy = createServer(async (request, response) => {
    const id = /(\w+)\/backup/.exec(request.url)?.[1];
    const sent = await text(request);
    const instead = id && gate.answer(id);
    if (id && !instead) gate.passed.push(id);
    const { status, body } =
      instead || (await server.call(request.method, request.url, { ...asOperator, body: sent || undefined }));
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  gate.url = `http://127.0.0.1:${proxy.address().port}`;
  return gate;
}

const cutAfter = (gate, count) => () => gate.passed.length >= count && { status: 502, body: "Bad gateway" };

test("many pages of sessions are backed up and restored into an empty server, and every export is equal", async () => {
  // Each of the 16 shards then holds more than a page, on average.
  const limits = { sessionsPerPage: 2 };
  const [old, empty] = await Promise.all([ownServer({ limits }), ownServer({ limits })]);
  const created = await createMany(old, 40);
  const [played] = created;
  const playerKey = randomUUID();
  await (await enter(old, played.sessionId, { playerKey, name: "Åsa 潮" })).leave();
  const { invite } = (await change(old, played, { invite: true })).body;

  const cwd = scratch();
  expect((await sessions(cwd, "backup", old.url)).stdout).toMatch(/^Backed up 40 sessions to backups/);
  expect((await sessions(cwd, "restore", empty.url)).stdout).toMatch(/^Restored 40 sessions/);

  const exportsOf = (server) =>
    inBatches(created, async ({ sessionId, ownerToken: token }) => {
      return (await server.call("GET", `/v1/sessions/${sessionId}/export`, { token })).body;
    });
  const restored = await exportsOf(empty);
  expect(restored.map(({ seed }) => Number(seed))).toEqual([...Array(40).keys()]);
  expect(restored).toEqual(await exportsOf(old));
  const listed = (await sessions(cwd, "list", empty.url, "--json")).json.sessions;
  expect(listed.map(({ sessionId }) => sessionId)).toEqual(created.map(({ sessionId }) => sessionId).sort());

  expect((await empty.approve(played.sessionId)).code).toBe("inviteInvalid");
  expect((await empty.approve(played.sessionId, { invite })).status).toBe(200);
  expect((await enter(empty, played.sessionId, { playerKey })).me().id).toBe("p1");
});

test("a second backup is whole and fresh, and a restore overwrites only when it is told to", async () => {
  const server = await ownServer();
  const session = await server.create();
  const cwd = scratch();
  const first = (await sessions(cwd, "backup", server.url, "--json")).json.folder;
  await change(server, session, { locked: true });
  await sessions(cwd, "backup", server.url);
  await change(server, session, { locked: false });

  expect(await sessions(cwd, "restore", server.url)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Left alone 1.*--overwrite/),
  });
  expect(await isLocked(server, session)).toBe(false);
  await sessions(cwd, "restore", server.url, "--overwrite");
  expect(await isLocked(server, session)).toBe(true);
  await sessions(cwd, "restore", server.url, "--overwrite", "--dir", first);
  expect(await isLocked(server, session)).toBe(false);
});

test("a backup and an overwrite that are cut off each go on from where they were", async () => {
  const server = await ownServer();
  const created = await createMany(server, 20);
  const gate = await gateway(server);
  const cwd = scratch();

  gate.answer = cutAfter(gate, 12);
  expect(await sessions(cwd, "backup", gate.url)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Run this again"),
  });
  expect((await sessions(cwd, "restore", gate.url)).stderr).toContain("no finished backup");
  gate.answer = () => undefined;
  expect((await sessions(cwd, "backup", gate.url, "--json")).json.saved).toBe(20);
  expect(gate.passed.splice(0)).toHaveLength(20);

  gate.answer = cutAfter(gate, 12);
  expect((await sessions(cwd, "restore", gate.url, "--overwrite")).status).toBe(1);
  const playedSince = created.find(({ sessionId }) => sessionId === gate.passed[0]);
  await change(server, playedSince, { locked: true });
  gate.answer = () => undefined;
  expect((await sessions(cwd, "restore", gate.url, "--overwrite", "--json")).json).toMatchObject({
    restored: 8,
    kept: 12,
  });
  expect(await isLocked(server, playedSince)).toBe(true);
});

test("an overwrite that cannot note its progress says so once, and restores everything", async () => {
  const server = await ownServer();
  await createMany(server, 3);
  const cwd = scratch();
  await sessions(cwd, "backup", server.url);
  const folder = join(cwd, "backups", readdirSync(join(cwd, "backups"))[0]);
  // Unlike a read-only folder, a link to nowhere stops root too.
  symlinkSync(join(cwd, "no/where"), join(folder, `.overwriting-${hashText(server.url)}`));

  const { json, stderr } = await sessions(cwd, "restore", server.url, "--overwrite", "--json");
  expect(json).toMatchObject({ restored: 3, failed: [] });
  expect(stderr.match(/Progress cannot be noted \(ENOENT/g)).toHaveLength(1);
});

test("a backup that was cut off yesterday is not taken for today's, nor another host's for this one's", async () => {
  const server = await ownServer();
  await server.create();
  const note = (url, finished) =>
    JSON.stringify({ url, startedAt: "2020-01-01T00:00:00Z", finished, missing: [] });
  const cwd = scratch({
    "backups/old/backup.json": note(server.url, false),
    "backups/far/backup.json": note("https://staging.example", true),
  });
  const yesterday = new Date(Date.now() - 86_400_000);
  utimesSync(join(cwd, "backups/old"), yesterday, yesterday);
  await sessions(cwd, "backup", server.url);
  expect(readdirSync(join(cwd, "backups"))).toHaveLength(3);
  expect(await sessions(cwd, "restore", server.url)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Name one with --dir"),
  });
});

test("a session that fails is named, costs no other its turn, and cannot steer the terminal", async () => {
  const [server, empty] = await Promise.all([ownServer(), ownServer()]);
  const [broken, deleted, torn, forged] = (await createMany(server, 5)).map(({ sessionId }) => sessionId);
  const gate = await gateway(server);
  const refusal = (status, code) => ({ status, body: { error: { code, message: "\u001b[2Jgone" } } });
  gate.answer = (id) =>
    ({ [broken]: refusal(503, "unavailable"), [deleted]: refusal(404, "sessionNotFound") })[id];
  const cwd = scratch();
  const backup = await sessions(cwd, "backup", gate.url, "--json");
  expect(backup).toMatchObject({ status: 1, json: { saved: 3, failed: [{ sessionId: broken }] } });

  const file = (id) => join(cwd, backup.json.folder, `${id}.json`);
  cpSync(file(torn), join(cwd, "one", `${torn}.json`));
  writeFileSync(file(torn), readFileSync(file(torn)).subarray(0, 100));
  writeFileSync(
    file(forged),
    JSON.stringify({ ...JSON.parse(readFileSync(file(forged), "utf8")), "\u009b2J": 1 }),
  );
  const restore = await sessions(cwd, "restore", empty.url, "--json");
  expect(restore).toMatchObject({ status: 1, json: { restored: 1 } });
  for (const id of [broken, torn, forged]) expect(restore.stderr).toContain(id);
  expect(backup.stderr + restore.stderr).not.toMatch(/[^\P{Cc}\n]/u);
  expect((await sessions(cwd, "restore", empty.url, "--dir", "one", "--json")).json.restored).toBe(1);
});

test("without the operator's token nothing is listed or written, although public sessions could be", async () => {
  const server = await ownServer();
  const session = await server.create();
  await change(server, session, { public: true });
  const cwd = scratch();
  for (const verb of ["list", "backup"]) {
    const refused = await sessions(cwd, verb, server.url, "--token", session.ownerToken);
    expect(refused).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("not the ADMIN_TOKEN"),
    });
  }
  expect(readdirSync(cwd)).toEqual([]);
  expect((await tidehost(["sessions", "list", server.url])).status).toBe(2);
  expect((await sessions(cwd, "list", "my-game.example")).status).toBe(2);
  expect((await sessions(cwd, "list", session.inviteUrl)).stdout).toMatch(
    new RegExp(`${session.sessionId} +0/5 +open\n1 session`),
  );
});
