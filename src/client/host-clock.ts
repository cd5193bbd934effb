import { TICK_MS } from "../sim/math/time.ts";

const ROUND_TRIP_SAMPLES = 9;

/** Where the host's time stands against ours. Every `nowMs` is the client's monotonic clock. */
export class HostClock {
  #roundTripsMs: number[] = [];
  #tickOffsetMs: number | undefined;
  #wallOffsetMs = 0;
  #jitterMs = 0;

  /** The median of the latest pings, so that one stall does not move it. */
  get rttMs(): number {
    return this.#roundTripsMs.toSorted((a, b) => a - b)[this.#roundTripsMs.length >> 1] ?? 0;
  }

  get isSettled(): boolean {
    return this.#roundTripsMs.length >= 5;
  }

  /** How unevenly frames arrive, in ticks. */
  get jitterTicks(): number {
    return this.#jitterMs / TICK_MS;
  }

  restart(hostWallMs: number, nowMs: number): void {
    this.#tickOffsetMs = undefined;
    this.#wallOffsetMs = hostWallMs - nowMs;
  }

  noteRoundTrip(ms: number): void {
    this.#roundTripsMs = [...this.#roundTripsMs, ms].slice(-ROUND_TRIP_SAMPLES);
  }

  noteFrame(tick: number, nowMs: number): void {
    const offsetMs = tick * TICK_MS - nowMs;
    const errorMs = offsetMs - (this.#tickOffsetMs ?? Number.NEGATIVE_INFINITY);
    if (this.#tickOffsetMs === undefined || errorMs > 150) {
      // No frame can come before it was sent, so one this early shows that the estimate is wrong.
      this.#tickOffsetMs = offsetMs;
      return;
    }
    // A late one may be only a stall, so it counts for no more than a small one.
    const boundedMs = Math.max(errorMs, -100);
    this.#tickOffsetMs += boundedMs * 0.05;
    this.#jitterMs += (Math.abs(boundedMs) - this.#jitterMs) * 0.05;
  }

  /** The tick, with its fraction, of a frame that would arrive now. */
  seenTick(nowMs: number): number {
    return (nowMs + (this.#tickOffsetMs ?? 0)) / TICK_MS;
  }

  /** The tick that would stamp a press made now. It waits half a step here, and half a tick there. */
  actTick(nowMs: number): number {
    return this.seenTick(nowMs) + this.rttMs / TICK_MS + 1;
  }

  wallMs(nowMs: number): number {
    return nowMs + this.#wallOffsetMs + this.rttMs / 2;
  }
}
