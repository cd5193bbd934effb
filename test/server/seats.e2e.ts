import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect, enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test("20 simultaneous joins admit exactly 5", async () => {
  const { sessionId } = await server.create();
  const answers = await Promise.all(Array.from({ length: 20 }, () => server.approve(sessionId)));
  expect(answers.filter(({ code }) => code === "sessionFull")).toHaveLength(15);
  const clients = await Promise.all(answers.flatMap(({ body }) => (body.url ? [connect(body.url)] : [])));
  await until(() => clients.every((client) => client.last("state")?.players.length === 5));
  expect(new Set(clients.map((client) => client.me().id)).size).toBe(5);
});

test("a clean close frees the seat at once, and an old ticket does not take it back", async () => {
  const { sessionId } = await server.create({ maxPlayers: 1 });
  const { url } = (await server.approve(sessionId)).body;
  const first = await connect(url);
  await until(() => first.me());
  await first.leave();
  await enter(server, sessionId);
  expect(await (await connect(url)).closed).toBe(4002);
});

test("a dropped player keeps their seat, and returns to the same row", async () => {
  const { sessionId } = await server.create({ maxPlayers: 1 });
  const playerKey = randomUUID();
  const first = await enter(server, sessionId, { playerKey });
  const { id, x, y, epoch } = first.me();
  first.send({ type: "move", x: x + 1, y, epoch });
  await first.settled();
  first.socket.terminate();
  await until(async () => (await server.status(sessionId)).players[0].connected === false);

  expect((await server.approve(sessionId)).code).toBe("sessionFull");
  const second = await enter(server, sessionId, { playerKey: playerKey.toUpperCase() });
  expect(second.me()).toMatchObject({ id, x: x + 1, y });
});

test("a second socket of one player replaces the first", async () => {
  const { sessionId } = await server.create({ maxPlayers: 1 });
  const playerKey = randomUUID();
  const first = await enter(server, sessionId, { playerKey });
  const second = await enter(server, sessionId, { playerKey, name: "Renamed" });
  expect(await first.closed).toBe(4000);
  await second.settled();
  expect((await server.status(sessionId)).players).toEqual([
    { id: first.me().id, name: "Renamed", connected: true },
  ]);
});

test("a late joiner is welcomed, and then sees everything", async () => {
  const { sessionId } = await server.create();
  const early = await enter(server, sessionId);
  await early.settled();
  const late = await enter(server, sessionId);
  expect(late.heard.slice(0, 3).map(({ type }) => type)).toEqual(["welcome", "bag", "state"]);
  const [state] = late.all("state");
  const same = await until(() => early.all("state").find(({ tick }) => tick === state.tick));
  expect(state).toEqual(same);
  expect(state.enemies.length).toBeGreaterThan(0);
});

test.each(["Åsa 潮 مرحبا 👩‍👩‍👧", '<b onclick="x">\'); DROP TABLE players;--', "__proto__"])(
  "the name %s is text",
  async (name) => {
    const { sessionId } = await server.create();
    expect((await enter(server, sessionId, { name })).me().name).toBe(name);
    expect((await server.status(sessionId)).players[0].name).toBe(name);
  },
);
