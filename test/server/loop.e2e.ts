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
  const samples = [];
  await until(async () => {
    const { tick, counters } = await pause(200).then(() => server.status(sessionId));
    samples.push({ atMs: Date.now(), lagMs: Date.now() - (tick + counters.droppedTicks) * 20 });
    return counters.alarms >= 3 && Date.now() - samples[0].atMs >= 20_000;
  });
  const elapsedMs = samples.at(-1).atMs - samples[0].atMs;
  // A busy machine can only make an answer late, so the least lag of several is the true one.
  const leastLag = (some) => Math.min(...some.map(({ lagMs }) => lagMs));
  const quarter = Math.ceil(samples.length / 4);
  const driftMs = leastLag(samples.slice(-quarter)) - leastLag(samples.slice(0, quarter));
  expect(Math.abs(driftMs) / (0.75 * elapsedMs)).toBeLessThan(0.015);
  expect((await server.status(sessionId)).counters.alarms).toBeLessThanOrEqual(elapsedMs / 10_000 + 3);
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
