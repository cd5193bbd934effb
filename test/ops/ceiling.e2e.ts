import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/client/index.ts";
import { connect, enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { asOperator, ownServer, quickJoin } from "./support.ts";

const IDLE_MS = 3000;
const IMPATIENT = { vars: { IDLE_MINUTES: `${IDLE_MS / 60_000}` } };

test("pings, acks and standing still are idling, and a player who acts is not", async () => {
  const server = await ownServer(IMPATIENT);
  const { sessionId } = await server.create();
  const busy = await enter(server, sessionId);
  let swing = 0;
  const acting = setInterval(() => busy.send({ type: "strike", swing: ++swing, aim: [1, 0] }), 200);
  const startedMs = Date.now();
  const idler = await enter(server, sessionId);
  const { x, y, epoch } = idler.me();
  const idling = setInterval(() => {
    idler.send({ type: "ping", sent: 1 });
    idler.send({ type: "move", x, y, epoch });
  }, 200);
  onTestFinished(() => [acting, idling].forEach(clearInterval));

  expect(await idler.closed).toBe(4007);
  expect(Date.now() - startedMs).toBeGreaterThanOrEqual(IDLE_MS);
  expect((await server.status(sessionId)).players).toMatchObject([{ id: busy.me().id, connected: true }]);
});

test("the SDK stays out while it is idle, and its player's next act brings them back", async () => {
  const server = await ownServer(IMPATIENT);
  const { sessionId } = await server.create();
  const game = await join({ url: server.url, sessionId, name: "Ada" });
  onTestFinished(() => game.leave());
  const { playerId } = game;
  await until(() => game.status === "idle");

  // A render loop goes on calling these. Two seconds is twice the longest wait before a reconnection.
  for (let frame = 0; frame < 20; frame++) {
    game.walk({ x: 0, y: 0 });
    game.revive(false);
    game.scene();
    await sleep(100);
  }
  expect(game.status).toBe("idle");
  expect((await server.status(sessionId)).players).toEqual([]);

  game.walk({ x: 0, y: 1 });
  await until(() => game.status === "connected");
  expect(game.playerId).toBe(playerId);
});

test("with NEW_SESSIONS off nothing starts a session but the operator, and existing ones play on", async () => {
  const server = await ownServer({ vars: { NEW_SESSIONS: "off" } });
  const refused = {
    status: 503,
    body: { error: { code: "unavailable", message: expect.stringMatching(/no new/) } },
  };
  expect(await server.call("POST", "/v1/sessions")).toMatchObject(refused);
  expect(await quickJoin(server)).toMatchObject(refused);

  const { sessionId } = (
    await server.call("POST", "/v1/sessions", { ...asOperator, body: { maxPlayers: 2 } })
  ).body;
  const world = (await server.call("GET", `/v1/sessions/${sessionId}/export`, asOperator)).body;
  expect(await server.call("POST", "/v1/sessions/import", { body: world })).toMatchObject(refused);

  await (await enter(server, sessionId)).settled();
  await server.call("PATCH", `/v1/sessions/${sessionId}`, { ...asOperator, body: { public: true } });
  const quick = await connect((await quickJoin(server)).body.url);
  await until(() => quick.last("state")?.players.length === 2);
  expect(await quickJoin(server)).toMatchObject(refused);
});

test.each([
  ["NEW_SESSIONS", "false"],
  ["IDLE_MINUTES", "soon"],
])("%s = %s is named as wrong, and not guessed at", async (name, value) => {
  const server = await ownServer({ vars: { [name]: value } });
  expect((await server.create()).error.message).toContain(name);
});
