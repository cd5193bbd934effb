import type { JoinId } from "../protocol/bodies.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { EntityId } from "../sim/core/ids.ts";

/** A member's id, or the identity of a newcomer who has been approved and has yet to connect. */
type Holder = EntityId | string;

/**
 * One join's claim on a seat. Joins that gave no id share one hold, and a seat that is kept over a restart has
 * no id either.
 */
interface Hold {
  joinId: JoinId | undefined;
  untilMs: number;
}

/** The `untilMs` of a hold whose socket is open: it never lapses. */
const CONNECTED = Number.POSITIVE_INFINITY;
const LONGEST_HOLD_MS = Math.max(LIMITS.ticketSecs, LIMITS.seatHoldSecs) * 1000;
/** The most holds on one seat. More than one is normal: a page that mounts twice joins twice. */
const MOST_HOLDS = 8;

/**
 * Who has a seat, and until when. Approval takes the seat, so whoever has a ticket is sure to find one. Two
 * joins of one player may overlap, so each has its own hold, and the seat is free once none is left.
 */
export class Seats {
  readonly #holds = new Map<Holder, Hold[]>();

  holders(nowMs: number): Holder[] {
    for (const [holder, holds] of this.#holds) {
      // A clock that steps back must not keep a seat for as long as it stepped.
      for (const hold of holds) {
        if (hold.untilMs !== CONNECTED) hold.untilMs = Math.min(hold.untilMs, nowMs + LONGEST_HOLD_MS);
      }
      this.#keep(holder, ({ untilMs }) => untilMs > nowMs);
    }
    return [...this.#holds.keys()];
  }

  hasOneFor(holder: Holder, maxPlayers: number, nowMs: number): boolean {
    const holders = this.holders(nowMs);
    return holders.includes(holder) || holders.length < maxPlayers;
  }

  /** Never shortens a hold. */
  reserve(holder: Holder, untilMs: number, joinId?: JoinId): void {
    const holds = this.#holds.get(holder) ?? [];
    const own = holds.find((hold) => isSameJoin(hold.joinId, joinId));
    if (own) own.untilMs = Math.max(untilMs, own.untilMs);
    else holds.push({ joinId, untilMs });
    this.#holds.set(holder, holds.sort((a, b) => b.untilMs - a.untilMs).slice(0, MOST_HOLDS));
  }

  /**
   * Marks a join as connected. The player's other holds end, except that of a later join which has yet to
   * connect.
   */
  occupy(holder: Holder, joinId?: JoinId): void {
    this.#keep(holder, (hold) => isLaterJoin(hold.joinId, joinId));
    this.reserve(holder, CONNECTED, joinId);
  }

  /** Call when the player's socket has closed. The hold of that socket ends at `untilMs`, or at once. */
  vacate(holder: Holder, untilMs?: number): void {
    const connected = this.#holds.get(holder)?.find((hold) => hold.untilMs === CONNECTED);
    if (connected && untilMs !== undefined) connected.untilMs = untilMs;
    else this.#keep(holder, (hold) => hold !== connected);
  }

  /** A join that has no socket gives up its hold, and any that was kept for its player over a restart. */
  release(holder: Holder, joinId: JoinId | undefined): void {
    this.#keep(
      holder,
      (hold) => hold.untilMs === CONNECTED || (hold.joinId !== undefined && !isSameJoin(hold.joinId, joinId)),
    );
  }

  free(holder: Holder): void {
    this.#holds.delete(holder);
  }

  #keep(holder: Holder, isKept: (hold: Hold) => boolean): void {
    const kept = this.#holds.get(holder)?.filter(isKept) ?? [];
    if (kept.length > 0) this.#holds.set(holder, kept);
    else this.#holds.delete(holder);
  }
}

export function isSameJoin(a: JoinId | undefined, b: JoinId | undefined): boolean {
  return a?.client === b?.client && a?.serial === b?.serial;
}

/**
 * Whether `a` came after `b`. Joins of different clients have no order. A retry counts as later here, although
 * `isSameJoin` takes it for the same join.
 */
export function isLaterJoin(a: JoinId | undefined, b: JoinId | undefined): boolean {
  if (!a || !b || a.client !== b.client) return false;
  return (a.serial - b.serial || a.attempt - b.attempt) > 0;
}
