import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { connect, enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { asOperator, change, listedIds, ownServer, quickJoin, RIGGED } from "./support.ts";

const crowd = (server, count) => Promise.all(Array.from({ length: count }, () => quickJoin(server)));

function sizesOf(answers) {
  const ids = answers.map(({ body }) => body.sessionId);
  return [...new Set(ids)].map((id) => ids.filter((each) => each === id).length).sort();
}

test("23 simultaneous quick joins end up in 5 sessions, within the limit on creating", async () => {
  const server = await ownServer({ rateLimits: true });
  const answers = await crowd(server, 23);
  expect(sizesOf(answers)).toEqual([3, 5, 5, 5, 5]);
  const clients = await Promise.all(answers.map(({ body }) => connect(body.url)));
  await until(() => clients.every((client) => client.me()));
  expect(await listedIds(server, asOperator)).toHaveLength(5);
});

test("quick join fills an owner's public session to its size, and passes over any that is shut", async () => {
  const server = await ownServer();
  const shut = [];
  for (const access of [{}, { public: true, locked: true }, { public: true, invite: true }]) {
    shut.push(await server.create());
    await change(server, shut.at(-1), access);
  }
  const open = await server.create({ maxPlayers: 3 });
  await change(server, open, { public: true });
  await enter(server, open.sessionId);

  const ids = (await crowd(server, 7)).map(({ body }) => body.sessionId);
  expect(ids.filter((id) => id === open.sessionId)).toHaveLength(2);
  expect(new Set(ids).size).toBe(2);
  for (const { sessionId } of shut) expect(ids).not.toContain(sessionId);
});

test("a seat that a player leaves goes to the next quick join", async () => {
  const server = await ownServer();
  const answers = await crowd(server, 5);
  const clients = await Promise.all(answers.map(({ body }) => connect(body.url)));
  const seatsTaken = async () => (await server.call("GET", "/v1/sessions")).body.sessions[0].players;
  await until(async () => (await seatsTaken()) === 5);
  await clients[0].leave();
  await until(async () => (await seatsTaken()) === 4);
  expect((await quickJoin(server)).body.sessionId).toBe(answers[0].body.sessionId);
});

test("those whom the game turns away start no session, and fill none", async () => {
  const server = await ownServer({ worker: RIGGED });
  expect((await quickJoin(server, { name: "Banned" })).status).toBe(401);
  expect(await listedIds(server, asOperator)).toEqual([]);
  const first = await quickJoin(server);
  for (let i = 0; i < 5; i++) await quickJoin(server, { name: "Banned" });
  expect((await quickJoin(server)).body.sessionId).toBe(first.body.sessionId);
});

test("a player who asks again gets the same seat, and takes up no other", async () => {
  const server = await ownServer();
  const playerKey = randomUUID();
  const answers = [];
  for (let i = 0; i < 7; i++) answers.push(await quickJoin(server, { playerKey }));
  answers.push(...(await crowd(server, 4)));
  expect(sizesOf(answers)).toEqual([11]);
});

test("a removed player's quick joins do not make the session look full", async () => {
  const server = await ownServer();
  const session = await server.create({ maxPlayers: 1 });
  await change(server, session, { public: true });
  const playerKey = randomUUID();
  const { id } = (await enter(server, session.sessionId, { playerKey })).me();
  await server.call("DELETE", `/v1/sessions/${session.sessionId}/players/${id}`, asOperator);
  const elsewhere = await quickJoin(server, { playerKey });
  expect(elsewhere.body.sessionId).not.toBe(session.sessionId);
  expect((await crowd(server, 5)).map(({ body }) => body.sessionId)).toContain(session.sessionId);
});

test("quick join is no way round the limit on creating", async () => {
  const server = await ownServer({ rateLimits: true });
  // The limit's minute may turn in the middle, which allows as many again.
  const codes = [];
  while (
    codes.length <= 2 * LIMITS.createsPerMinute * LIMITS.defaultPlayers &&
    !codes.includes("rateLimited")
  ) {
    codes.push((await quickJoin(server)).code);
  }
  expect(codes.indexOf("rateLimited")).toBeGreaterThanOrEqual(
    LIMITS.createsPerMinute * LIMITS.defaultPlayers,
  );
});

test("a session runs where its hint says, and a restore puts it there again", async () => {
  const [server, spare] = await Promise.all([ownServer({ worker: RIGGED }), ownServer({ worker: RIGGED })]);
  const far = await server.create({ locationHint: "oc" });
  const near = await server.create();
  expect((await server.call("GET", "/rig")).body.hints).toMatchObject({
    [far.sessionId]: "oc",
    [near.sessionId]: null,
  });
  expect((await server.create({ locationHint: "moon" })).error.message).toMatch(/^locationHint: .*"weur"/);

  const path = `/v1/sessions/${far.sessionId}/backup`;
  await spare.call("PUT", path, { ...asOperator, body: (await server.call("GET", path, asOperator)).body });
  expect((await spare.call("GET", "/rig")).body.hints).toMatchObject({ [far.sessionId]: "oc" });
});

test("every hint that the platform lists is taken, and each continent's shard is placed on it", async () => {
  const server = await ownServer({ worker: RIGGED });
  const listed = ["wnam", "enam", "sam", "weur", "eeur", "apac", "apac-ne", "apac-se", "oc", "afr", "me"];
  const sessions = await Promise.all(listed.map((locationHint) => server.create({ locationHint })));
  // A list asks all sixteen shards, from wherever its caller is.
  await listedIds(server);
  const { hints } = (await server.call("GET", "/rig")).body;
  expect(sessions.map(({ sessionId }) => hints[sessionId])).toEqual(listed);
  const homes = [..."123456"].map((shard) => hints[shard]);
  expect(homes).toEqual(["enam", "weur", "apac", "sam", "oc", "afr"]);
});

test("quick join prefers company in any shard to an empty world that is left over at home", async () => {
  const server = await ownServer();
  const leftover = (await quickJoin(server)).body;
  await (await connect(leftover.url)).leave();
  await until(async () => (await server.call("GET", "/v1/sessions")).body.sessions[0].players === 0);
  let busy;
  do busy = await server.create();
  while (busy.sessionId[0] === leftover.sessionId[0]);
  await change(server, busy, { public: true });
  for (let i = 0; i < 3; i++) await enter(server, busy.sessionId);

  const ids = (await crowd(server, 4)).map(({ body }) => body.sessionId);
  expect(ids.sort()).toEqual([busy.sessionId, busy.sessionId, leftover.sessionId, leftover.sessionId].sort());
});

test("quick join keeps to the pace that is asked for, and takes any if none is", async () => {
  const server = await ownServer();
  const paces = ["quick", "standard", "quick", "standard", "quick"];
  const answers = await Promise.all(paces.map((pace) => quickJoin(server, { pace })));
  expect(sizesOf(answers)).toEqual([2, 3]);
  const { sessions } = (await server.call("GET", "/v1/sessions")).body;
  const paceOf = ({ body }) => sessions.find(({ sessionId }) => sessionId === body.sessionId).pace;
  expect(answers.map(paceOf)).toEqual(paces);

  // A restart forgets the claims, so these are found in the list.
  await server.restart();
  expect((await quickJoin(server)).body.sessionId).toBe(answers[0].body.sessionId);
  expect((await quickJoin(server, { pace: "standard" })).body.sessionId).toBe(answers[1].body.sessionId);
});

test("a world at a pace of its own counts as the named pace that it is nearest to", async () => {
  const server = await ownServer();
  const brisk = await server.create({
    pace: { windowSecs: 600, absentSecs: 60, graceSecs: 5, preloadSecs: 5 },
  });
  await change(server, brisk, { public: true });
  expect((await quickJoin(server, { pace: "standard" })).body.sessionId).not.toBe(brisk.sessionId);
  expect((await quickJoin(server, { pace: "quick" })).body.sessionId).toBe(brisk.sessionId);
});
