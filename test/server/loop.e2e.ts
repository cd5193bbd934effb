import { setTimeout as pause } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { enter } from "../support/plain-client.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

/** On a fake clock, timers.test.ts holds a run to the real 60 s. */
const EMPTY_RUN_SECS = 3;

let server;
beforeAll(async () => {
  server = await startServer({ limits: { emptyRunSecs: EMPTY_RUN_SECS } });
});
afterAll(() => server.stop());

test.concurrent("each 20 ms across three alarms has its tick, run or counted as dropped", async () => {
  const { sessionId } = await server.create();
  await enter(server, sessionId);
  // The host's answer was true at some time between the asking and the hearing.
  const sample = async () => {
    const askedMs = Date.now();
    const { tick, counters } = await server.status(sessionId);
    return { askedMs, heardMs: Date.now(), deadlines: tick + counters.droppedTicks, tick, ...counters };
  };
  const first = await sample();
  const last = await until(async () => {
    await pause(500);
    const now = await sample();
    return now.alarms >= first.alarms + 2 && now;
  });
  const elapsedMs = (last.deadlines - first.deadlines) * 20;
  expect(elapsedMs / (last.askedMs - first.heardMs)).toBeGreaterThan(0.985);
  expect(elapsedMs / (last.heardMs - first.askedMs)).toBeLessThan(1.015);
  expect(last.alarms).toBeLessThanOrEqual(5);
});

test.concurrent("the loop stops once it has been empty for its limit, and a join starts a new run", async () => {
  const { sessionId } = await server.create();
  const client = await enter(server, sessionId);
  const leftMs = Date.now();
  await client.leave();
  await until(async () => !(await pause(100, server.status(sessionId))).running);
  expect(Date.now() - leftMs).toBeGreaterThanOrEqual(EMPTY_RUN_SECS * 1000);

  await pause(500);
  const { counters } = await server.status(sessionId);
  await pause(1500);
  expect((await server.status(sessionId)).counters).toEqual(counters);
  expect((await enter(server, sessionId)).last("welcome").tick).toBe(1);
});
