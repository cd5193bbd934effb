import { TICK_MS } from "../sim/math/time.ts";
import type { Context } from "./context.ts";

/** After a stall, this many ticks run at once. The rest of the debt is dropped. */
const MOST_CATCH_UP = 5;

/**
 * Calls `step` now, and then at each 20 ms deadline for as long as `isRunning` holds. Deadlines are
 * absolute, so neither a slow tick nor a late timer makes the rate drift.
 */
export async function runFixedStepLoop(
  { clock, counters }: Context,
  isRunning: () => boolean,
  step: (nowMs: number) => void,
): Promise<void> {
  let dueMs = clock.now();
  while (isRunning()) {
    const nowMs = clock.now();
    // The clock has stepped back, and to wait for it would freeze the game.
    if (dueMs > nowMs + TICK_MS) dueMs = nowMs;
    const owed = Math.floor((nowMs - dueMs) / TICK_MS) + 1;
    const ticks = Math.min(owed, MOST_CATCH_UP);
    counters.lateTicks += Math.max(0, ticks - 1);
    counters.droppedTicks += owed - ticks;
    dueMs += owed * TICK_MS;
    for (let i = 0; i < ticks && isRunning(); i++) step(nowMs);
    // Even a loop that is behind yields, or no message would ever get in.
    await clock.sleep(Math.min(TICK_MS, Math.max(0, dueMs - clock.now())));
  }
}
