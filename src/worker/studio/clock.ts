import type { Clock } from "../../session/ports.ts";
import { TICK_MS } from "../../sim/math/time.ts";

const POLL_MS = 10;

/**
 * A session's clock, which the studio can hold and wind on. A pause keeps the loop asleep between two ticks.
 * The time runs on meanwhile, since rate limits refill by it, and is wound back when the loop wakes.
 */
export class StudioClock implements Clock {
  paused = false;
  /** How many ticks a paused loop may still run. */
  steps = 0;
  readonly #whileHeld: () => void;
  #aheadMs: number;
  /** When the held loop was due. */
  #heldAtMs: number | undefined;
  /** The time is pinned during a single step, or after a slow one the loop would run a second tick to catch up. */
  #pinnedMs: number | undefined;

  constructor(aheadMs: number, whileHeld: () => void) {
    this.#aheadMs = aheadMs;
    this.#whileHeld = whileHeld;
  }

  /** How far the session's time would be from the real one, if it went on now. */
  get aheadMs(): number {
    return this.#heldAtMs === undefined ? this.#aheadMs : this.#heldAtMs - Date.now();
  }

  get isStill(): boolean {
    return this.#heldAtMs !== undefined && this.steps === 0;
  }

  now(): number {
    return this.#pinnedMs ?? Date.now() + this.#aheadMs;
  }

  async sleep(ms: number): Promise<void> {
    const dueMs = this.now() + ms;
    this.#pinnedMs = undefined;
    await scheduler.wait(ms);
    // A pause holds only the tick loop, which is known by its sleeps: every other sleep is longer than a tick.
    if (!this.paused || ms > TICK_MS) return;
    // A loop that is behind catches up first, so that each step is one tick.
    if (ms > 0) await this.#hold(dueMs);
    this.#pinnedMs = ms > 0 ? this.#heldAtMs : this.now();
    this.rewind();
    this.#heldAtMs = undefined;
    // Unpin the time after this tick, since a run that ends on it never calls `sleep` again to do so.
    void scheduler.wait(0).then(() => {
      this.#pinnedMs = undefined;
    });
  }

  /** Takes back the time that has gone by in this pause. */
  rewind(): void {
    this.#aheadMs = this.aheadMs;
  }

  skipTo(ms: number): void {
    if (this.#heldAtMs === undefined) this.#aheadMs = Math.max(this.#aheadMs, ms - Date.now());
    else this.#heldAtMs = Math.max(this.#heldAtMs, ms);
  }

  async #hold(dueMs: number): Promise<void> {
    this.#heldAtMs = dueMs;
    while (this.paused && this.steps === 0) {
      this.#whileHeld();
      await scheduler.wait(POLL_MS);
    }
    this.steps = this.paused ? this.steps - 1 : 0;
  }
}
