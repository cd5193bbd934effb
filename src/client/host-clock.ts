import type { HostMessage, Welcome } from "../protocol/host-messages.ts";
import { TICK_MS } from "../sim/math/time.ts";

const ROUND_TRIP_SAMPLES = 9;
/** An estimate may be this far out before it is set afresh. It covers the ticks that a late host runs at once. */
const SLACK_MS = 150;

/**
 * Clock synchronisation: estimates the host's tick and wall time. Every `nowMs` is the client's monotonic
 * clock.
 */
export class HostClock {
  #roundTripsMs: number[] = [];
  #tickOffsetMs: number | undefined;
  #wallOffsetMs = 0;
  /** The newest pair of a tick and the host's clock at that tick, from a welcome or a pong. */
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
    // The host read its clock after the ping was sent. If our estimate for the time of sending is already later
    // than that reading, the estimate runs ahead, and is set afresh.
    if (sent + this.#wallOffsetMs > hostMs + SLACK_MS) this.#wallOffsetMs = hostMs - nowMs;
  }

  noteFrame(tick: number, nowMs: number): void {
    // Our clock stops while the device sleeps, so the estimate can fall behind. The host never runs more ticks
    // than its clock allows, so the ticks since the last reading give a lower bound on its time.
    const leastWallOffsetMs = this.#reading.hostMs + (tick - this.#reading.tick) * TICK_MS - nowMs;
    if (leastWallOffsetMs > this.#wallOffsetMs + SLACK_MS) this.#wallOffsetMs = leastWallOffsetMs;

    const offsetMs = tick * TICK_MS - nowMs;
    const errorMs = offsetMs - (this.#tickOffsetMs ?? Number.NEGATIVE_INFINITY);
    if (this.#tickOffsetMs === undefined || errorMs > SLACK_MS) {
      // No frame can come before it was sent, so one this early shows that the estimate is wrong.
      this.#tickOffsetMs = offsetMs;
      return;
    }
    // A late frame may be only a stall of the network, so its error is capped before it is averaged in.
    const boundedMs = Math.max(errorMs, -100);
    this.#tickOffsetMs += boundedMs * 0.05;
    this.#jitterMs += (Math.abs(boundedMs) - this.#jitterMs) * 0.05;
  }

  /** The tick, with its fraction, of a frame that would arrive now. */
  seenTick(nowMs: number): number {
    return (nowMs + (this.#tickOffsetMs ?? 0)) / TICK_MS;
  }

  /**
   * The tick that would stamp a press made now. The 1 is for two waits of half a tick each, on average: for the
   * client's next step, and for the host's next tick.
   */
  actTick(nowMs: number): number {
    return this.seenTick(nowMs) + this.rttMs / TICK_MS + 1;
  }

  wallMs(nowMs: number): number {
    return nowMs + this.#wallOffsetMs + this.rttMs / 2;
  }
}
