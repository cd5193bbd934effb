import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Outcome } from "../../scenario/soak/run.ts";
import type { ArmOptions } from "./arms.ts";

/** Plays each arm on each seed. Returns a list for each arm in the order of the seeds, however many threads ran. */
export async function playAcrossThreads(
  options: ArmOptions & { threads: number },
  armCount: number,
  seeds: readonly number[],
  onRun: (done: number, total: number) => void,
): Promise<Outcome[][]> {
  const outcomes = Array.from({ length: armCount }, (): Outcome[] => []);
  // Arms take turns, so that the time so far is a fair guide to the time left.
  const jobs = seeds.flatMap((seed, run) => outcomes.map((list, arm) => ({ arm, seed, run, list })));
  const waiting = jobs.values();
  const workers = Array.from(
    { length: Math.min(options.threads, jobs.length) },
    () => new Worker(new URL("thread.js", import.meta.url), { workerData: options }),
  );
  let done = 0;

  async function keepBusy(worker: Worker): Promise<void> {
    for (const { arm, seed, run, list } of waiting) {
      worker.postMessage({ arm, seed });
      [list[run]] = await once(worker, "message");
      onRun(++done, jobs.length);
    }
  }

  try {
    await Promise.all(workers.map(keepBusy));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return outcomes;
}
