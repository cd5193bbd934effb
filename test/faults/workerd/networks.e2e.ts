import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { afterAll, expect, test, vi } from "vitest";
import { join, ownerControls } from "../../../src/client/index.ts";
import { newDeltaEncoder, nextFrame } from "../../../src/protocol/delta-encoder.ts";
import { openReplay, Playback } from "../../../src/scenario/replay.ts";
import { connect, enter } from "../../support/plain-client.ts";
import { joinBody, startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { arenaContent } from "../arena.ts";
import { layCable } from "./cable.ts";

// Guards that never rest make nearly every tick news.
const content = arenaContent((source) => {
  source["enemy-ai"].patrolPauseSecs = 0;
  source["enemy-ai"].guardDensityByBand.deep = [3, 3];
});
const server = await startServer({ content });
afterAll(() => server.stop());

/** A session that is deleted after its test, so that its run does not tick on beside the others. */
async function sessionFor({ onTestFinished }, body) {
  const session = await server.create(body);
  const owner = ownerControls(server.url, session);
  onTestFinished(() => owner.deleteWorld());
  return { sessionId: session.sessionId, owner };
}

/** By the host's own journal, the ticks that changed something that a client sees. */
async function ticksWithNews(owner) {
  const replay = openReplay(await owner.replay());
  const playback = new Playback(replay);
  const encoder = newDeltaEncoder(replay.rules);
  let shown;
  return Array.from({ length: playback.length }).flatMap(() => {
    playback.step();
    // By value, because each segment opens on a fresh copy of the world, whose lists a delta encoder takes for new.
    const before = shown;
    const { tables, events } = nextFrame(encoder, playback.world, true);
    shown = JSON.stringify(tables.map(({ rows }) => rows.map(({ values }) => values)));
    const isNews = events.count > 0 || shown !== before;
    return isNews ? playback.world.tick : [];
  });
}

/** An SDK client behind a cable, and a plain one beside it that is not. */
async function pair(context, joinWith = join) {
  const { sessionId } = await sessionFor(context, { maxPlayers: 2 });
  const cable = await layCable(server.port);
  const witness = await enter(server, sessionId, { stateHz: 2 });
  const game = await joinWith({ url: cable.url, sessionId, name: "Bo" });
  const news = [];
  game.on("status", (status) => news.push(status));
  game.on("error", ({ code }) => news.push(code));
  context.onTestFinished(() => void [game.leave(), cable.stop()]);
  const tick = () => witness.last("state").tick;
  const ticksPass = (ticks, from = tick()) => until(() => tick() >= from + ticks);
  const swings = () => witness.events("playerState").filter(({ state }) => state === "windup").length;
  return { sessionId, cable, game, news, ticksPass, swings };
}

/** A hidden tab's timers fire as seldom as once a minute. These never do. */
async function joinInBackground(options) {
  const timers = vi.spyOn(globalThis, "setInterval").mockReturnValueOnce(undefined);
  const joining = join(options);
  expect(timers).toHaveBeenCalledOnce();
  timers.mockRestore();
  return joining;
}

test("while one client floods, one stalls and one sends rubbish, the others play on", async (context) => {
  const { sessionId, owner } = await sessionFor(context);
  const games = await Promise.all(
    ["binary", "json"].map((format) => join({ url: server.url, sessionId, name: format, format })),
  );
  const staller = await enter(server, sessionId);
  await until(() => staller.last("state").tick > 50);
  staller.socket.pause();

  const joinUrl = `${server.url}/v1/sessions/${sessionId}/join`;
  const pester = (messages) =>
    new Worker(new URL("pest.js", import.meta.url), { workerData: { joinUrl, body: joinBody(), messages } });
  const rubbish = ["{", Buffer.from([0, 0, 0]), "x".repeat(5000), '{"type":"strike"}', "null"];
  const pests = [pester(Array(100).fill('{"type":"ping","sent":1}')), pester(rubbish)];

  const seen = games.map((game) => {
    // Unbroken runs of ticks. A bag marks the end of a pause, or a new socket.
    const runs = [[]];
    game.on("bag", () => runs.push([]));
    game.on("view", ({ tick }) => runs.at(-1).push(tick));
    return runs;
  });
  const [startMs, startTick] = [performance.now(), games[0].view.tick];
  const isLogged = (reason) => server.logs.some((line) => line.includes(sessionId) && line.includes(reason));
  await until(() => games[0].view.tick >= startTick + 500 && ["tooFast", "badMessages"].every(isLogged));
  const hz = ((games[0].view.tick - startTick) * 1000) / (performance.now() - startMs);
  for (const game of games) game.leave();
  await Promise.all(pests.map((pest) => pest.terminate()));

  const news = await ticksWithNews(owner);
  for (const runs of seen) {
    const owed = runs.flatMap((ticks) => news.filter((tick) => tick >= ticks[0] && tick <= ticks.at(-1)));
    expect(owed.length).toBeGreaterThan(100);
    expect(runs.flat()).toEqual(expect.arrayContaining(owed));
  }
  const pauses = seen.flat().length - seen.length;
  const { counters } = await server.status(sessionId);
  expect(counters.rejectedMessages).toBeGreaterThan(200);
  console.log(`${hz.toFixed(1)} ticks a second, and ${pauses} pauses.`, JSON.stringify(counters));
  // A workerd that is starved of CPU falls behind on every socket, so speed is held to only on request.
  if (process.env.QUIET_MACHINE) expect([pauses, Math.round(hz) >= 49]).toEqual([0, true]);
  staller.socket.terminate();
});

test.concurrent("a client that stops reading is paused, and then sent the present", async (context) => {
  const { sessionId } = await sessionFor(context);
  const reader = await enter(server, sessionId);
  await until(() => reader.last("state").tick > 60);
  reader.acks = false;
  reader.socket.pause();
  const stalledAt = reader.last("state").tick;
  await until(async () => (await sleep(250, server.status(sessionId))).tick > stalledAt + 300);
  await enter(server, sessionId, { name: "Latecomer", stateHz: 1 });
  reader.acks = true;
  reader.socket.resume();

  const present = await until(() => reader.all("state").find(({ tick }) => tick > stalledAt + 300));
  const [last, ...notices] = reader.heard.slice(0, reader.heard.indexOf(present)).slice(-3);
  expect(last.tick - stalledAt).toBeLessThanOrEqual(4 * 50 + 25);
  expect(notices).toMatchObject([{ code: "paused" }, { type: "bag" }]);
  expect(present.players.map(({ name }) => name)).toEqual(["Ada", "Latecomer"]);
});

test.concurrent("the SDK leaves a silent socket that still looks open, and what it had sent there is never played", async (context) => {
  const { sessionId, cable, game, news, ticksPass, swings } = await pair(context);
  const { playerId } = game;
  const release = cable.hold();
  game.strike({ x: 1, y: 0 });
  game.discard(0);
  await until(() => news.length === 2);
  release();
  await ticksPass(50);
  expect([news, game.playerId, swings()]).toEqual([["reconnecting", "connected"], playerId, 0]);
  expect((await server.status(sessionId)).players.filter(({ connected }) => connected)).toHaveLength(2);
  await until(() => game.strike({ x: 1, y: 0 }) ?? swings() > 0);
});

test.concurrent("what a player presses during an outage is not played after it, and their seat waits", async (context) => {
  const { sessionId, cable, game, news, ticksPass, swings } = await pair(context);
  const mend = cable.pull();
  await until(() => game.status === "reconnecting");
  await ticksPass(25);
  expect((await server.approve(sessionId)).code).toBe("sessionFull");
  game.strike({ x: 1, y: 0 });
  game.craft("club");
  mend();
  await until(() => game.status === "connected");
  await ticksPass(50);
  expect([news, swings()]).toEqual([["reconnecting", "connected"], 0]);
});

test.concurrent("a ticket expires, and the SDK resumes all the same", async ({ onTestFinished }) => {
  const hasty = await startServer({ content, limits: { ticketSecs: 5 } });
  const cable = await layCable(hasty.port);
  onTestFinished(() => Promise.all([cable.stop(), hasty.stop()]));
  const game = await join({ url: cable.url, sessionId: (await hasty.create()).sessionId, name: "Bo" });
  onTestFinished(() => game.leave());
  const statuses = [];
  game.on("status", (status) => statuses.push(status));

  // This ticket is younger than the SDK's.
  const { url } = (await hasty.approve(game.sessionId)).body;
  const { pathname, search } = new URL(url);
  await until(async () => (await sleep(500, hasty.call("GET", pathname + search))).status === 401);
  await expect(connect(url)).rejects.toThrow("401");
  const { playerId } = game;
  cable.pull()();
  await until(() => statuses.length === 2);
  expect([statuses, game.playerId]).toEqual([["reconnecting", "connected"], playerId]);
});

test.concurrent("a background tab keeps up without its timers, and a frozen one catches up on its old socket", async (context) => {
  const { cable, game, news, ticksPass } = await pair(context, joinInBackground);
  await until(() => game.view.tick > 300);
  const thaw = cable.hold();
  await ticksPass(300);
  // A client that was paused is sent its bag again, and then the present.
  const resynchronised = new Promise((resolve) => game.on("bag", () => resolve(game.view.tick)));
  thaw();
  const pausedAt = await resynchronised;
  await until(() => game.view.tick > pausedAt);
  expect(news).toEqual([]);
});
