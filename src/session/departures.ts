import type { JoinId } from "../protocol/bodies.ts";
import { LIMITS } from "../protocol/limits.ts";

/** A ticket's expiry is rounded up to a whole second. */
const KEPT_MS = (LIMITS.ticketSecs + 1) * 1000;
const MOST_KEPT = 256;

/** The joins that have left of late. A leave can overtake its own join's socket, which must then take no seat. */
export class Departures {
  #recent: { name: string; atMs: number }[] = [];

  note(identity: string, joinId: JoinId, nowMs: number): void {
    this.#recent = [...this.#recent, { name: nameOf(identity, joinId), atMs: nowMs }].slice(-MOST_KEPT);
  }

  has(identity: string, joinId: JoinId, nowMs: number): boolean {
    const wanted = nameOf(identity, joinId);
    return this.#recent.some(({ name, atMs }) => name === wanted && nowMs - atMs < KEPT_MS);
  }
}

function nameOf(identity: string, { client, serial }: JoinId): string {
  return `${identity} ${serial} ${client}`;
}
