import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { churn } from "../../bench/work/churn.ts";
import { arenaContent } from "../../bench/work/content.ts";
import { readHeap } from "../../bench/work/heap-snapshot.ts";
import { startInspected } from "../../bench/work/inspected-workerd.ts";
import { OUR_WORKER } from "../../bench/work/workerd.ts";
import { until } from "../support/until.ts";

const SESSIONS = 9;
/** workerd evicts an object that has been idle for this long, and has no setting for it. */
const IDLE_MS = 10_000;

test("once deleted sessions are evicted, the heap holds no session, object or storage of theirs", async () => {
  const { url, inspectorUrl, stop } = await startInspected(OUR_WORKER, arenaContent());
  onTestFinished(stop);
  await churn(url, SESSIONS);
  const evicted = sleep(IDLE_MS);
  // Or a workerd that renamed its storage in snapshots would pass whatever it kept.
  expect((await readHeap(inspectorUrl)).storages).toBeGreaterThan(0);
  // Snapshots are costly, so none is taken while it is too early.
  await evicted;
  await until(async () => (await readHeap(inspectorUrl)).storages === 0);
});
