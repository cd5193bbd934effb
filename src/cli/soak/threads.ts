import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Arm } from "../../scenario/soak/arm.ts";
import { type Outcome, playRun } from "../../scenario/soak/run.ts";
import type { ArmOptions } from "./arms.ts";

/** Plays each arm on each seed. Returns a list for each arm in the order of the seeds, however many threads ran. */
export async function playAcrossThreads(
  options: ArmOptions & { threads: number },
  arms: readonly Arm[],
  seeds: readonly number[],
  onRun: (done: number, total: number) => void,
): Promise<Outcome[][]> {
  const outcomes = arms.map((): Outcome[] => []);
  // Arms take turns, so that the time so far is a fair guide to the time left.
  const jobs = seeds.flatMap((seed, run) => outcomes.map((list, arm) => ({ arm, seed, run, list })));
  const waiting = jobs.values();
  let done = 0;

  async function keepBusy(play: (arm: number, seed: number) => Outcome | Promise<Outcome>): Promise<void> {
    for (const { arm, seed, run, list } of waiting) {
      list[run] = await play(arm, seed);
      onRun(++done, jobs.length);
    }
  }

  const threads = Math.min(options.threads, jobs.length);
  // A thread has to load the engine and the content again, so with only one, the work stays on this thread.
  if (threads === 1) {
    await keepBusy((arm, seed) => playRun(arms[arm] as Arm, seed));
    return outcomes;
  }
  const workers = Array.from(
    { length: threads },
    () => new Worker(new URL("thread.js", import.meta.url), { workerData: options }),
  );
  try {
    await Promise.all(workers.map((worker) => keepBusy((arm, seed) => playOn(worker, arm, seed))));
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return outcomes;
}

async function playOn(worker: Worker, arm: number, seed: number): Promise<Outcome> {
  worker.postMessage({ arm, seed });
  const [outcome] = await once(worker, "message");
  return outcome;
}
