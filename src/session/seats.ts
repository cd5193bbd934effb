import { LIMITS } from "../protocol/limits.ts";
import type { ActorId } from "../sim/ids.ts";

/** A member's id, or the identity of a newcomer who has been approved and has yet to connect. */
type Holder = ActorId | string;

const CONNECTED = Number.POSITIVE_INFINITY;
const LONGEST_HOLD_MS = Math.max(LIMITS.ticketSecs, LIMITS.seatHoldSecs) * 1000;

/** Who has a seat, and until when. Approval takes the seat, so a ticket is a promise. */
export class Seats {
  readonly #until = new Map<Holder, number>();

  holders(nowMs: number): Holder[] {
    for (const [holder, untilMs] of this.#until) {
      if (untilMs <= nowMs) this.#until.delete(holder);
      // A clock that steps back must not keep a seat for as long as it stepped.
      else if (untilMs !== CONNECTED) this.#until.set(holder, Math.min(untilMs, nowMs + LONGEST_HOLD_MS));
    }
    return [...this.#until.keys()];
  }

  hasOneFor(holder: Holder, maxPlayers: number, nowMs: number): boolean {
    const holders = this.holders(nowMs);
    return holders.includes(holder) || holders.length < maxPlayers;
  }

  /** Never shortens a hold. */
  reserve(holder: Holder, untilMs: number): void {
    this.#until.set(holder, Math.max(untilMs, this.#until.get(holder) ?? 0));
  }

  occupy(holder: Holder): void {
    this.#until.set(holder, CONNECTED);
  }

  /** Its player has gone. The seat is free from `untilMs`. */
  vacate(holder: Holder, untilMs: number): void {
    this.#until.set(holder, untilMs);
  }

  free(holder: Holder): void {
    this.#until.delete(holder);
  }
}
