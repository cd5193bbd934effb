import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { importSession, join, ownerControls } from "../../src/client/index.ts";
import { MAX_DOCKINGS } from "../../src/sim/modules/tide/dockings.ts";
import { countIn, gather, goAshore, isletContent } from "../support/islet.ts";
import { connect, enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

let server;
let created;
let exported;
let bag;
const playerKey = randomUUID();

beforeAll(async () => {
  server = await startServer({ content: isletContent() });
  created = await server.create({ maxPlayers: 3 });
  const game = await join({ url: server.url, sessionId: created.sessionId, name: "Ada", playerKey });
  await goAshore(game);
  await gather(game, "driftwood", 6);
  bag = game.bag;
  game.leave();
  exported = await ownerControls(server.url, created).exportWorld();
});
afterAll(() => server.stop());

const importing = (body) => server.call("POST", "/v1/sessions/import", { body });

test("the bag and the harvest are still there after the server restarts", async () => {
  await server.restart();
  const client = await enter(server, created.sessionId, { playerKey });
  expect(client.last("bag")).toMatchObject(bag);
  expect(countIn(bag, "driftwood")).toBe(6);
  const { lands } = (await server.call("GET", `/v1/sessions/${created.sessionId}/layout`)).body;
  expect(lands[0].nodes.map(({ harvested }) => harvested)).toEqual([6, 0, 0, 0, 0]);
});

test("an export holds no secret and no combat state", () => {
  const text = JSON.stringify(exported);
  expect(exported).toMatchObject({ format: "tidehost-world", version: 1 });
  for (const secret of [playerKey, created.ownerToken, created.sessionId]) expect(text).not.toContain(secret);
  expect(text).not.toMatch(/"(hp|enemies|state|phase|x)"/);
});

test("after an import, the same key owns the same bag, and another key does not", async () => {
  const copy = await importSession(server.url, exported);
  expect(await ownerControls(server.url, copy).exportWorld()).toEqual(exported);
  expect((await enter(server, copy.sessionId, { playerKey })).last("bag")).toMatchObject(bag);
  const stranger = await enter(server, copy.sessionId);
  expect(countIn(stranger.last("bag"), "driftwood")).toBe(0);
  expect(stranger.me().id).not.toBe(exported.players[0].id);
});

test("an imported world with the highest player id takes a newcomer, and can still be exported", async () => {
  const copy = await importSession(server.url, {
    ...exported,
    players: [{ ...exported.players[0], id: "p999999" }],
  });
  await enter(server, copy.sessionId);
  expect((await ownerControls(server.url, copy).exportWorld()).players).toHaveLength(2);
});

test("an export that an editor saved as UTF-16, or with a byte-order mark, imports the same", async () => {
  const text = `\ufeff${JSON.stringify(exported, null, 2).replaceAll("\n", "\r\n")}`;
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(text, "utf16le"),
    Buffer.from(text, "utf16le").swap16(),
  ]) {
    expect(await ownerControls(server.url, (await importing(bytes)).body).exportWorld()).toEqual(exported);
  }
});

describe("an export is refused whole", () => {
  test.each([
    ["when it is too new", (file) => ({ ...file, version: 2 }), "version 2"],
    ["when it is cut short", (file) => JSON.stringify(file).slice(0, -9), "JSON"],
    ["when it is something else", () => ({ hello: 1 }), "format"],
    ["when it lacks a part", (file) => ({ ...file, knownLands: undefined }), "knownLands"],
    [
      "when a player is in it twice",
      (file) => ({ ...file, players: [...file.players, ...file.players] }),
      "twice",
    ],
    [
      "when a count is negative",
      (file) => JSON.stringify(file).replace('"count":6', '"count":-6'),
      "slots[0].count",
    ],
  ])("%s", async (_name, damage, cause) => {
    const { status, body } = await importing(damage(exported));
    expect(status).toBe(400);
    expect(body.error.message).toContain(cause);
  });
});

test("a world whose content has lost a land and an item opens, keeps both, and warns", async () => {
  const file = structuredClone(exported);
  file.knownLands.push("atlantis");
  file.dockings[0].template = "atlantis";
  file.players[0].kit.slots[1] = { item: "orichalcum", count: 3 };
  const copy = await importSession(server.url, file);
  const client = await enter(server, copy.sessionId, { playerKey });
  expect(client.last("state").lands).toMatchObject([{ template: "driftwood-cove", status: "docked" }]);
  client.send({ type: "discard", slot: 0 });
  await client.settled();

  expect((await server.status(copy.sessionId)).warnings.join()).toMatch(/atlantis.*orichalcum/);
  const kept = await ownerControls(server.url, copy).exportWorld();
  expect(kept.knownLands).toContain("atlantis");
  expect(kept.dockings).toContainEqual(file.dockings[0]);
  expect(kept.players[0].kit.slots).toEqual([null, { item: "orichalcum", count: 3 }]);
});

test("a world that is imported with all the dockings that a file holds can still be exported after play", async () => {
  const file = structuredClone(exported);
  file.dockings = Array.from({ length: MAX_DOCKINGS }, (_, i) => ({ ...file.dockings[0], cycle: 1000 + i }));
  const copy = await importSession(server.url, file);
  await enter(server, copy.sessionId, { playerKey });
  const { dockings } = await ownerControls(server.url, copy).exportWorld();
  expect(dockings.map(({ cycle }) => cycle)).toContain(0);
});

test("a world that is imported with 10,000 recipes can still be exported after play, and one with more is refused", async () => {
  const knownRecipes = Array.from({ length: 10_000 }, (_, i) => `lost-${i}`);
  const copy = await importSession(server.url, { ...exported, knownLands: [], knownRecipes });
  await enter(server, copy.sessionId, { playerKey });
  const grown = await ownerControls(server.url, copy).exportWorld();
  expect(grown.knownRecipes.length).toBeGreaterThan(10_000);
  expect((await importing(grown)).status).toBe(201);
  const { body } = await importing({ ...exported, knownRecipes: [...knownRecipes, "one-more"] });
  expect(body.error.message).toContain("10001 ids that this host's content does not know");
});

test("a game's state is stored and exported under any key", async () => {
  const game = JSON.parse('{"__proto__":{"a":1},"constructor":2,"it\'s \\"odd\\": \\u0000":{"__proto__":3}}');
  const copy = await importSession(server.url, { ...exported, game });
  await server.restart();
  expect(JSON.stringify((await ownerControls(server.url, copy).exportWorld()).game)).toBe(
    JSON.stringify(game),
  );
});

test("a world with 1,000 players gives a newcomer the row of a guest who owns nothing, under a new id", async () => {
  const [ada] = exported.players;
  const players = Array.from({ length: 1000 }, (_, i) => ({
    ...ada,
    id: `p${i + 1}`,
    identity: `${i}`.padStart(64, "0"),
    kit: i === 700 ? { slots: [], weapon: null, armor: null } : ada.kit,
  }));
  const copy = await importSession(server.url, { ...exported, players });
  expect((await enter(server, copy.sessionId)).me().id).toBe("p1001");
  expect((await server.approve(copy.sessionId)).code).toBe("sessionFull");
  await server.restart();
  const ids = (await ownerControls(server.url, copy).exportWorld()).players.map(({ id }) => id);
  expect([ids.length, ids.includes("p701"), ids.at(-1)]).toEqual([1000, false, "p1001"]);
});

test("deleting a world closes its sockets, and it stays gone", async () => {
  const copy = await importSession(server.url, exported);
  const client = await enter(server, copy.sessionId);
  const { url } = (await server.approve(copy.sessionId)).body;
  await ownerControls(server.url, copy).deleteWorld();
  expect(await client.closed).toBe(4006);
  expect(await (await connect(url)).closed).toBe(4006);
  await server.restart();
  expect((await server.status(copy.sessionId)).error.code).toBe("sessionNotFound");
});

test("a land closes, puts its player ashore at home, goes, and makes way for the next", async () => {
  const { sessionId } = await server.create({
    pace: { windowSecs: 8, absentSecs: 2, graceSecs: 0.5, preloadSecs: 0.5 },
  });
  const watcher = await enter(server, sessionId);
  const game = await join({ url: server.url, sessionId, name: "Ada" });
  await goAshore(game);
  await until(() => watcher.events("landDocked").length === 2);

  const told = watcher.all("state").flatMap(({ events }) => events.map(({ event }) => event));
  expect(told.filter((name) => /^land|deposited/.test(name))).toEqual([
    "landDocked",
    "landClosed",
    "deposited",
    "landGone",
    "landArriving",
    "landDocked",
    "landKnown",
  ]);
  for (const { players, lands } of watcher.all("state")) {
    for (const { dock } of players) if (dock !== null) expect(lands[dock].status).toBe("docked");
  }
  expect(game.me).toMatchObject({ dock: null, x: 25.5, y: 10.5 });
  const { lands, enemies } = watcher.last("state");
  expect(lands).toMatchObject([{ cycle: 1, harvested: [] }]);
  expect(enemies.length).toBeGreaterThan(0);
  expect((await server.status(sessionId)).knownLands).toEqual(["driftwood-cove", lands[0].template]);
  game.leave();
});

test("a world that slept for ten years wakes to the right land at once, and knows only that one", async () => {
  const periodMs = 172_800_000;
  const file = { ...exported, createdAtMs: Date.now() - 1825 * periodMs - 1000 };
  const { sessionId } = await importSession(server.url, file);
  const asleep = await server.status(sessionId);
  expect(asleep.knownLands).toEqual(["driftwood-cove"]);
  const [first] = (await enter(server, sessionId)).all("state");
  expect(first).toMatchObject({
    tick: 1,
    lands: [{ ...asleep.lands[0], cycle: 1825, status: "docked", harvested: [] }],
  });
  expect(first.knownLands).toEqual([...new Set(["driftwood-cove", first.lands[0].template])]);
});
