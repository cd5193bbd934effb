// Tells the user when workerd is stuck. It runs every session on one thread and, unlike Cloudflare, sets no limit on
// CPU time, so one endless loop silences the whole host.
//
// Silence is measured in workerd's CPU time and not on a clock, so a busy machine or a laptop's sleep raises no alarm.

import { get } from "node:http";
import { onWorkerdSpawn, type Workerd } from "./workerd-process.ts";

const BEAT_MS = 1000;
/** A start takes about a quarter of this, and a tick far less. */
const STUCK_CPU_MS = 2000;

const STUCK =
  "The host has stopped answering. Look for a loop that never ends in game.ts or worker.ts, most likely in the handler of the last command or event. Save a fix to reload, or press Ctrl-C.";
const STUCK_AT_START =
  "The host does not start. Look for a loop that never ends at the top level of worker.ts.";
const DOWN =
  "The host is not running: workerd has ended. If no cause is printed above, look for a handler in game.ts that fills the memory. Save a file to start it again.";

type Say = (line: string) => void;

/**
 * Waits for a deploy that has just begun, and goes on to watch the workerd that it started. A start that is stuck
 * would hold up every later one, so it is ended once `isOutdated`.
 */
export async function watchDeploy(
  host: { port: number },
  deploy: Promise<void>,
  say: Say,
  isOutdated: () => boolean = () => false,
): Promise<void> {
  const stopListening = onWorkerdSpawn(async (workerd) => {
    if (await spinsDuring(deploy, workerd, say)) {
      say(STUCK_AT_START);
      while (await outlastsBeat(deploy)) if (isOutdated()) workerd.kill("SIGKILL");
    }
    // The caller reports a deploy that failed.
    const [{ status }] = await Promise.allSettled([deploy]);
    if (status === "fulfilled") await watchHost(workerd, host.port, say);
  });
  await deploy.finally(stopListening);
}

/** Asks for an answer on each beat, for as long as this workerd runs. */
export async function watchHost(workerd: Workerd, port: number, say: Say): Promise<void> {
  while (isRunning(workerd)) {
    const answered = ask(port);
    if (await spinsDuring(answered, workerd, say)) {
      say(STUCK);
      if (await answered) say("The host is answering again.");
    }
    await answered;
    await new Promise((resolve) => setTimeout(resolve, BEAT_MS));
  }
  // A reload kills it on purpose.
  if (!workerd.killed) say(DOWN);
}

/** Whether an answer came. The path is the studio's, so that the project's own worker never sees these requests. */
function ask(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    get({ host: "127.0.0.1", port, path: "/studio/icon.svg", agent: false }, (response) => {
      response.resume();
      resolve(true);
    }).on("error", () => resolve(false));
  });
}

/** Whether workerd uses `STUCK_CPU_MS` before `work` settles. */
async function spinsDuring(work: Promise<unknown>, workerd: Workerd, say: Say): Promise<boolean> {
  let firstMs: number | undefined;
  try {
    while (await outlastsBeat(work)) {
      const cpuMs = await workerd.cpuMs();
      firstMs ??= cpuMs;
      if (cpuMs - firstMs >= STUCK_CPU_MS) return true;
    }
  } catch (error) {
    // One that has just ended has no CPU time to read.
    if (isRunning(workerd))
      say(`The host is slow, and its CPU time cannot be read (${error}). It may be in an endless loop.`);
  }
  return false;
}

function outlastsBeat(work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, BEAT_MS, true);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(false);
    };
    work.then(settled, settled);
  });
}

function isRunning(workerd: Workerd): boolean {
  return !workerd.killed && workerd.exitCode === null && workerd.signalCode === null;
}
