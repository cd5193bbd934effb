import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { join } from "../../src/client/index.ts";
import { connect, enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const alone = async (fields) => enter(server, (await server.create()).sessionId, fields);

test.each([
  [[], "", "state"],
  [["tidehost.v1.json"], "tidehost.v1.json", "state"],
  [["chat", "tidehost.v1"], "tidehost.v1", "frame"],
])("the subprotocols %j give %j", async (offered, chosen, kind) => {
  const { url } = (await server.approve((await server.create()).sessionId)).body;
  const client = await connect(url, offered);
  await until(() => client.heard.length >= 3);
  expect([client.socket.protocol, client.heard[2].type]).toEqual([chosen, kind]);
});

test("both formats carry the same view and the same events", async () => {
  const { sessionId } = await server.create();
  const json = await enter(server, sessionId);
  const game = await join({ url: server.url, sessionId, name: "Binary" });
  const views = [];
  const events = [];
  game.on("view", (view) => views.push(view));
  game.on("playerState", (event) => events.push(event));
  game.walk({ x: 1, y: 0.1 });
  game.dash();
  await until(() => views.length >= 40 && events.length >= 2);
  game.leave();
  await json.settled();
  for (const view of views)
    expect(json.all("state").find(({ tick }) => tick === view.tick)).toMatchObject(view);
  expect(json.events("playerState")).toEqual(events);
});

test("stateHz thins the states, and skips no event", async () => {
  const { sessionId } = await server.create();
  const slow = await enter(server, sessionId, { stateHz: 2 });
  const fast = await enter(server, sessionId);
  fast.send({ type: "strike", swing: 1, aim: [1, 0] });
  await until(() => slow.events("playerState").length === 4);
  expect(slow.events("playerState").map(({ state }) => state)).toEqual([
    "windup",
    "active",
    "recovery",
    "idle",
  ]);
  const ticks = slow.all("state").map(({ tick }) => tick);
  for (const [i, tick] of ticks.slice(1).entries()) {
    expect(tick - ticks[i]).toBeGreaterThanOrEqual(25);
    expect(tick - ticks[i]).toBeLessThanOrEqual(50);
  }
});

test("no key, and nobody else's bag, is on the wire", async () => {
  const { sessionId } = await server.create();
  const playerKey = randomUUID();
  const watcher = await enter(server, sessionId);
  const other = await enter(server, sessionId, { playerKey });
  await watcher.settled();
  expect(watcher.all("bag")).toHaveLength(1);
  expect(JSON.stringify([watcher.heard, other.heard, await server.status(sessionId)])).not.toContain(
    playerKey,
  );
});

test.each([
  ["rubbish", "not JSON"],
  ["null", "message"],
  ['{"type":"fly"}', "type"],
  ['{"type":"move","x":1e999,"y":1,"epoch":1}', "x"],
  ['{"type":"move","x":"1","y":1,"epoch":1}', "x"],
  ['{"type":"dash","aim":[0,0]}', "aim"],
  [JSON.stringify({ type: "dash", aim: [1, 0], pad: "潮".repeat(400) }), "1024 bytes"],
])("the bad message %# is answered, and changes nothing", async (text, cause) => {
  const client = await alone();
  const before = client.me();
  client.send(text);
  await client.settled();
  expect(client.last("error").message).toContain(cause);
  expect(client.me()).toEqual(before);
  expect(client.events("playerState")).toEqual([]);
});

test("a huge message, a stream of bad ones, and a flood each close only their own socket", async () => {
  const { sessionId } = await server.create();
  const [honest, huge, bad, flood] = await Promise.all([1, 2, 3, 4].map(() => enter(server, sessionId)));
  huge.send("x".repeat(100_000));
  for (let i = 0; i < 60; i++) bad.send("?");
  for (let i = 0; i < 1500; i++) flood.send({ type: "ping", sent: i });
  expect(await Promise.all([huge.closed, bad.closed, flood.closed])).toEqual([4003, 4003, 4004]);
  await honest.settled();
  expect(honest.all("error")).toEqual([]);
  expect((await server.status(sessionId)).players).toMatchObject([{ id: honest.me().id, connected: true }]);
});

test("a move that is faster than legs snaps back, and voids the moves behind it", async () => {
  const client = await alone();
  const { x, y, epoch } = client.me();
  client.send({ type: "move", x: x + 6, y, epoch });
  client.send({ type: "move", x: x + 0.1, y, epoch });
  await client.settled();
  expect(client.me()).toMatchObject({ x, y, epoch: epoch + 1 });
});

test("a move through a wall snaps back", async () => {
  const client = await alone();
  const { epoch } = client.me();
  // Home has rocks at columns 12 and 13 of row 16.
  for (const y of [12.5, 14.5, 16.5]) {
    client.send({ type: "move", x: 14.5, y, epoch });
    const { tick } = client.last("state");
    await until(() => client.last("state").tick > tick + 30);
  }
  client.send({ type: "move", x: 11.5, y: 16.5, epoch });
  await client.settled();
  expect(client.me()).toMatchObject({ x: 14.5, y: 16.5, epoch: epoch + 1 });
});

test("a command that the rules turn down is answered with its reason", async () => {
  const client = await alone();
  client.send({ type: "craft", recipe: "club" });
  await client.settled();
  expect(client.last("error")).toMatchObject({ code: "missingInputs" });
});
