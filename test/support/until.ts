import { setTimeout as sleep } from "node:timers/promises";

/** Waits until `condition` gives something truthy, and returns that. The limit only catches a hang. */
export async function until(condition, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; ) {
    const answer = condition();
    const value = await answer;
    if (value) return value;
    // To ask a server or a browser takes its CPU from whatever the test is waiting for.
    await sleep(answer instanceof Promise ? 100 : 10);
  }
  throw new Error(`This never came true: ${condition}`);
}
