// What a load test measures. It is all seen from the clients, since a deployed object cannot time itself.

import { createHistogram, type Histogram } from "node:perf_hooks";
import type { Traffic } from "../../client/socket.ts";
import type { PlayerView, View } from "../../protocol/view.ts";
import { TICK_MS } from "../../sim/math/time.ts";

/** In milliseconds. */
export interface Spread {
  samples: number;
  p50: number;
  p95: number;
  p99: number;
  max: number;
}

export interface Readings {
  secs: number;
  /** Over the players. A host that keeps up gives 50. */
  tickHz: { mean: number; min: number };
  /** Between one frame and the next, less 20 ms for each tick between them that had nothing to send. */
  frameGapMs: Spread;
  /** From sending a move to the first frame that shows it. */
  inputToFrameMs: Spread;
  /** From a ping to its pong, which waits for no tick. */
  roundTripMs: Spread;
  /** Of payloads, over all the players. */
  bytes: { sent: number; received: number };
  messages: { sent: number; received: number };
}

/** One player's socket. */
interface Track {
  you: string;
  /** Its body and the tick, as of the last frame. */
  seen?: { me: PlayerView; tick: number; atMs: number };
  /** The moves that no frame has shown yet, oldest first. */
  unseen: { x: number; y: number; sentAtMs: number }[];
  firstFrameAtMs?: number;
  ticks: number;
}

/** The host sends at least this often, so any longer silence is time in which it did not tick. */
const HEARTBEAT_MS = 1000;

/** Counts nothing until it is started, so that joining is left out. Times are on the clock that pings carry. */
export class Meter {
  readonly #tracks: Track[] = [];
  readonly #gaps = createHistogram();
  readonly #latencies = createHistogram();
  readonly #roundTrips = createHistogram();
  readonly #bytes = { sent: 0, received: 0 };
  readonly #messages = { sent: 0, received: 0 };
  #startedAtMs: number | undefined;

  /** Returns the listener for one more player's traffic. */
  addPlayer(): (traffic: Traffic, nowMs: number) => void {
    const track: Track = { you: "", unseen: [], ticks: 0 };
    this.#tracks.push(track);
    return (traffic, nowMs) => this.#hear(track, traffic, nowMs);
  }

  start(nowMs: number): void {
    this.#startedAtMs = nowMs;
  }

  read(nowMs: number): Readings {
    const rates = this.#tracks.filter(({ seen }) => seen).map((track) => tickRate(track, nowMs));
    const sum = rates.reduce((total, rate) => total + rate, 0);
    return {
      secs: (nowMs - (this.#startedAtMs ?? nowMs)) / 1000,
      tickHz: rates.length > 0 ? { mean: sum / rates.length, min: Math.min(...rates) } : { mean: 0, min: 0 },
      frameGapMs: spreadOf(this.#gaps, 1000),
      inputToFrameMs: spreadOf(this.#latencies, 1000),
      roundTripMs: spreadOf(this.#roundTrips, 1000),
      bytes: { ...this.#bytes },
      messages: { ...this.#messages },
    };
  }

  #hear(track: Track, { direction, message, data }: Traffic, nowMs: number): void {
    if (message.type === "welcome") track.you = message.you;
    else if (message.type === "move") track.unseen.push({ x: message.x, y: message.y, sentAtMs: nowMs });
    else if (message.type === "state") this.#see(track, message, nowMs);
    if (this.#startedAtMs === undefined) return;
    if (message.type === "pong") this.#roundTrips.record(micros(nowMs - message.sent));
    this.#messages[direction]++;
    this.#bytes[direction] += Buffer.byteLength(data);
  }

  #see(track: Track, { tick, players }: View, nowMs: number): void {
    const me = players.find(({ id }) => id === track.you);
    const before = track.seen;
    if (me) track.seen = { me, tick, atMs: nowMs };
    if (!me || !before) return;
    const shown = takeShownMoves(track, before.me, me);
    if (this.#startedAtMs === undefined) return;

    // A run that resumes after a restart goes back a little.
    const ticks = Math.max(1, tick - before.tick);
    if (track.firstFrameAtMs === undefined) track.firstFrameAtMs = nowMs;
    else track.ticks += ticks;
    this.#gaps.record(micros(nowMs - before.atMs - (ticks - 1) * TICK_MS));
    for (const { sentAtMs } of shown) this.#latencies.record(micros(nowMs - sentAtMs));
  }
}

/** The move that put the body where it now is, and those before it, which the same tick took in. */
function takeShownMoves(track: Track, before: PlayerView, me: PlayerView): Track["unseen"] {
  // The host drops every move that was in flight across a crossing or a correction.
  if (me.epoch !== before.epoch) track.unseen = [];
  // A body that has not moved shows nothing, even if a move to that very spot is on its way.
  if (me.x === before.x && me.y === before.y) return [];
  return track.unseen.splice(0, track.unseen.findIndex(({ x, y }) => x === me.x && y === me.y) + 1);
}

function tickRate({ ticks, firstFrameAtMs, seen }: Track, nowMs: number): number {
  if (firstFrameAtMs === undefined || !seen || ticks === 0) return 0;
  return (ticks * 1000) / (Math.max(seen.atMs, nowMs - HEARTBEAT_MS) - firstFrameAtMs);
}

/** A histogram holds whole numbers from 1 up. */
function micros(ms: number): number {
  return Math.max(1, Math.round(ms * 1000));
}

export function spreadOf(histogram: Histogram, unitsPerMs: number): Spread {
  const at = (percentile: number): number => histogram.percentile(percentile) / unitsPerMs;
  return { samples: histogram.count, p50: at(50), p95: at(95), p99: at(99), max: histogram.max / unitsPerMs };
}
