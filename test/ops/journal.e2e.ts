import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { join, quickJoin } from "../../src/client/index.ts";
import { gather, goAshore, isletContent } from "../support/islet.ts";
import { enter } from "../support/plain-client.ts";
import { until } from "../support/until.ts";
import { asOperator, listedIds, ownServer, RIGGED } from "./support.ts";

const logged = (server, pattern) => until(() => server.logs.some((line) => pattern.test(line)));

async function playing(context) {
  const server = await ownServer({ worker: RIGGED }, context);
  const { sessionId } = await server.create();
  const playerKey = randomUUID();
  const ada = await enter(server, sessionId, { playerKey });
  const playOn = (ticks) => {
    const { tick } = ada.last("state");
    return until(() => ada.last("state").tick > tick + ticks);
  };
  return { server, sessionId, playerKey, playOn };
}

test.concurrent("a write that storage refuses is logged and is not counted, and play goes on", async (context) => {
  const { server, sessionId, playOn } = await playing(context);
  await playOn(60);
  await server.call("GET", "/rig?journal=oversized");
  await logged(server, /"journalFailed".*TOOBIG/);
  const { counters } = await server.status(sessionId);
  await playOn(110);
  expect((await server.status(sessionId)).counters.rowsWritten).toBe(counters.rowsWritten);
});

test.concurrent("an alarm that cannot be set, or whose work throws, is logged, and play goes on", async (context) => {
  const server = await ownServer({ worker: RIGGED }, context);
  await server.call("GET", "/rig?alarms=refused");
  const { sessionId } = await server.create();
  await logged(server, /"alarmFailed".*setAlarm/);

  await server.call("GET", "/rig?alarms=throwing");
  const ada = await enter(server, sessionId);
  await logged(server, /"alarmFailed".*The alarm's work has failed/);
  const { tick } = ada.last("state");
  await until(() => ada.last("state").tick > tick + 50);
  expect(ada.socket.readyState).toBe(ada.socket.OPEN);
});

test.concurrent("a cold start reads the newest segment alone", async (context) => {
  const { server, sessionId, playerKey, playOn } = await playing(context);
  await playOn(60);
  // Each run opens a segment of its own.
  for (let segment = 1; segment <= 2; segment++) {
    await server.restart();
    const ada = await enter(server, sessionId, { playerKey });
    const { tick } = ada.last("state");
    await until(() => ada.last("state").tick > tick + 60);
  }
  await server.restart();
  await enter(server, sessionId, { playerKey });
  expect((await server.call("GET", "/rig")).body.journalReads).toEqual(["journal:newest", "journal:2"]);
  await until(() => server.logs.filter((line) => line.includes('"runResumed"')).length === 3);
});

test.concurrent("a journal expires after its run, and so does a world of quick join's that holds nothing", async (context) => {
  const server = await ownServer(
    { content: isletContent(), vars: { JOURNAL_HOURS: `${2 / 3600}` }, limits: { emptyRunSecs: 0.5 } },
    context,
  );
  const play = async (sessionId, act = () => {}) => {
    const game = await (sessionId ? join : quickJoin)({ url: server.url, sessionId, name: "Ada" });
    await until(() => game.view.tick > 60);
    await act(game);
    return game;
  };
  const ask = (game, what) => server.call("GET", `/v1/sessions/${game.sessionId}/${what}`, asOperator);

  const gatherer = await play(undefined, async (game) => {
    await goAshore(game);
    await gather(game, "driftwood", 1);
  });
  await server.call("PATCH", `/v1/sessions/${gatherer.sessionId}`, {
    body: { public: false },
    ...asOperator,
  });
  const [idler, owner] = await Promise.all([play(undefined), play((await server.create()).sessionId)]);
  for (const game of [gatherer, idler, owner]) {
    expect((await ask(game, "replay")).body.stretches).not.toEqual([]);
    game.leave();
  }

  await until(async () => (await ask(idler, "export")).code === "sessionNotFound");
  for (const game of [gatherer, owner]) {
    await until(async () => (await ask(game, "replay")).body.stretches.length === 0);
    expect((await ask(game, "export")).body.players).toHaveLength(1);
  }
  await until(async () => (await listedIds(server, asOperator)).length === 2);
});
