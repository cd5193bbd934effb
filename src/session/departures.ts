import type { JoinId } from "../protocol/bodies.ts";
import { LIMITS } from "../protocol/limits.ts";

/** As long as a ticket can open a socket. The extra second is because its expiry is rounded up. */
const KEPT_MS = (LIMITS.ticketSecs + 1) * 1000;
const MOST_KEPT = 256;

/**
 * The joins that have left recently. A leave request can arrive before the socket of the same join, and that
 * socket must then be refused, or it would seat a player who has gone.
 */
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
