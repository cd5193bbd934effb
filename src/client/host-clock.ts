import type { HostMessage, Welcome } from "../protocol/host-messages.ts";
import { TICK_MS } from "../sim/math/time.ts";

const ROUND_TRIP_SAMPLES = 9;
/** An estimate may be this far out before it is set afresh. It covers the ticks that a late host runs at once. */
const SLACK_MS = 150;

/** Where the host's time stands against ours. Every `nowMs` is the client's monotonic clock. */
export class HostClock {
  #roundTripsMs: number[] = [];
  #tickOffsetMs: number | undefined;
  #wallOffsetMs = 0;
  /** The host's clock at one tick, from its newest word on both. */
  #reading = { tick: 0, hostMs: 0 };
  #jitterMs = 0;

  /** The median of the latest pings, so that one stall does not move it. */
  get rttMs(): number {
    return [...this.#roundTripsMs].sort((a, b) => a - b)[this.#roundTripsMs.length >> 1] ?? 0;
  }

  get isSettled(): boolean {
    return this.#roundTripsMs.length >= 5;
  }

  /** How unevenly frames arrive, in ticks. */
  get jitterTicks(): number {
    return this.#jitterMs / TICK_MS;
  }

  restart({ tick, nowMs: hostMs }: Welcome, nowMs: number): void {
    this.#tickOffsetMs = undefined;
    this.#wallOffsetMs = hostMs - nowMs;
    this.#reading = { tick, hostMs };
  }

  notePong({ sent, tick, nowMs: hostMs }: Extract<HostMessage, { type: "pong" }>, nowMs: number): void {
    this.#roundTripsMs = [...this.#roundTripsMs, nowMs - sent].slice(-ROUND_TRIP_SAMPLES);
    if (hostMs === undefined) return;
    this.#reading = { tick, hostMs };
    // The host read its clock after the ping was sent, so an estimate that was further on even then is ahead.
    if (sent + this.#wallOffsetMs > hostMs + SLACK_MS) this.#wallOffsetMs = hostMs - nowMs;
  }

  noteFrame(tick: number, nowMs: number): void {
    // Our clock stops while the device sleeps. Ticks never outrun the host's, so they show how far it has gone.
    const leastWallOffsetMs = this.#reading.hostMs + (tick - this.#reading.tick) * TICK_MS - nowMs;
    if (leastWallOffsetMs > this.#wallOffsetMs + SLACK_MS) this.#wallOffsetMs = leastWallOffsetMs;

    const offsetMs = tick * TICK_MS - nowMs;
    const errorMs = offsetMs - (this.#tickOffsetMs ?? Number.NEGATIVE_INFINITY);
    if (this.#tickOffsetMs === undefined || errorMs > SLACK_MS) {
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
