// Where a journal's segments are stored: a ring of slots, and a row that points at the newest.

import * as z from "zod";
import type { Context } from "./context.ts";
import type { Segment } from "./segment.ts";
import { readRows, rowsOf } from "./segment-rows.ts";

const POINTER = "newest";

const pointerSchema = z.object({ slot: z.int().min(0), number: z.int().min(0), atMs: z.number() });
type Pointer = z.output<typeof pointerSchema>;

export class SegmentRing {
  /** The segment that was written last, if there is one. It may be one that cannot be read. */
  newest: Pointer | undefined;
  readonly #context: Context;
  readonly #slots: number;
  /** The segment that the stored pointer names, unless that write has failed. */
  #pointedAt: number | undefined;
  #lastFailed: number | undefined;

  constructor(context: Context, slots: number) {
    this.#context = context;
    this.#slots = slots;
    this.newest = pointerSchema.safeParse(context.store.readJournal(POINTER)).data ?? this.#search();
  }

  /** Reads no other segment, however long the journal is. */
  readNewest(): Segment | undefined {
    const segment = this.newest && this.#read(this.newest.slot);
    return segment?.number === this.newest?.number ? segment : undefined;
  }

  /** Oldest first, and one at a time. Play may go on meanwhile: segments that it opens are left out. */
  *readAll(): Generator<Segment> {
    if (!this.newest) return;
    const { slot, number } = this.newest;
    for (let step = 1; step <= this.#slots; step++) {
      const segment = this.#read((slot + step) % this.#slots);
      // If every write to a slot failed, it still holds a segment from the ring's previous turn, which is
      // skipped.
      if (segment && segment.number <= number && segment.number > number - this.#slots) yield segment;
    }
  }

  /**
   * Overwrites the newest segment, or starts the next slot. It never throws: play must go on without its
   * journal.
   */
  write(segment: Segment): void {
    const { store, counters, log } = this.#context;
    const { number, writtenAtMs } = segment;
    const isNext = number !== this.newest?.number;
    const slot = this.newest ? (this.newest.slot + (isNext ? 1 : 0)) % this.#slots : 0;
    this.newest = { slot, number, atMs: writtenAtMs };
    const rows = rowsOf(`${slot}`, segment, store.rowBytes);
    if (this.#pointedAt !== number) rows[POINTER] = this.newest;
    this.#pointedAt = number;

    const count = Object.keys(rows).length;
    const onFailure = (error: unknown): void => {
      counters.rowsWritten -= count;
      this.#pointedAt = undefined;
      if (this.#lastFailed !== number) log("warn", "journalFailed", { error: String(error) });
      this.#lastFailed = number;
    };
    counters.rowsWritten += count;
    try {
      store.writeJournal(rows, onFailure);
    } catch (error) {
      onFailure(error);
    }
  }

  clear(): void {
    this.#context.counters.rowsWritten += this.#context.store.clearJournal();
    this.newest = undefined;
    this.#pointedAt = undefined;
  }

  #read(slot: number): Segment | undefined {
    const segment = readRows(this.#context, `${slot}`);
    return segment === "damaged" ? undefined : segment;
  }

  /** Finds the newest segment by reading every slot, since a journal of Tidehost 0.1.0 has no pointer to it. */
  #search(): Pointer | undefined {
    let newest: Pointer | undefined;
    for (let slot = 0; slot < this.#slots; slot++) {
      if (this.#context.store.readJournal(`${slot}`) === undefined) continue;
      const { number = -1, writtenAtMs: atMs = 0 } = this.#read(slot) ?? {};
      if (!newest || number > newest.number) newest = { slot, number, atMs };
    }
    return newest;
  }
}
