// A bad network. A WebSocket rides TCP, where a lost packet shows only as a stall: all arrives, in order.

import { randomFrom } from "../sim/math/random.ts";

export interface Conditions {
  roundTripMs: number;
  /** Each way, a packet is up to half of this early or late. */
  jitterMs?: number;
  /** How long a stall lasts. */
  stallMs?: number;
  /** The mean time between stalls. */
  stallEveryMs?: number;
}

/** One direction of one connection. Given when a packet is sent, it answers when it arrives. */
export function newLine(conditions: Conditions, seed: string): (sentMs: number) => number {
  const { roundTripMs, jitterMs = 0, stallMs = 0, stallEveryMs = 10_000 } = conditions;
  const random = randomFrom(seed, "line");
  let lastMs = Number.NEGATIVE_INFINITY;
  let nextStallMs: number | undefined;
  return (sentMs) => {
    const stalls = nextStallMs !== undefined && sentMs >= nextStallMs;
    if (stalls || nextStallMs === undefined) nextStallMs = sentMs + 2 * stallEveryMs * random();
    const delayMs = Math.max(0, roundTripMs / 2 + (random() - 0.5) * jitterMs) + (stalls ? stallMs : 0);
    lastMs = Math.max(lastMs, sentMs + delayMs);
    return lastMs;
  };
}
