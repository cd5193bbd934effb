// Where a journal's segments are stored: a ring of slots, and a row that points at the newest.

import * as z from "zod";
import type { Context } from "./context.ts";
import { readFirstFormat, readSegment, type Segment, writeSegment } from "./segment.ts";

const FORMAT = 2;
const POINTER = "newest";

const pointerSchema = z.object({ slot: z.int().min(0), number: z.int().min(0), atMs: z.number() });
type Pointer = z.output<typeof pointerSchema>;

const firstRowSchema = z.object({
  format: z.literal(FORMAT),
  rows: z.int().min(1),
  bytes: z.instanceof(Uint8Array),
});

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
    const rows = rowsOf(slot, segment, store.rowBytes);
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
    const { store, log } = this.#context;
    try {
      const row = store.readJournal(keyOf(slot, 0));
      if (row === undefined) return undefined;
      if (Object(row).format === 1) return readFirstFormat(row);
      const { rows, bytes } = firstRowSchema.parse(row);
      const decoder = new TextDecoder();
      let text = decoder.decode(bytes, { stream: true });
      for (let part = 1; part < rows; part++) {
        text += decoder.decode(store.readJournal(keyOf(slot, part)) as Uint8Array, { stream: true });
      }
      return readSegment(text);
    } catch (error) {
      const cause = error instanceof z.ZodError ? "Its format is unknown." : String(error);
      // `chapters` is the name that this log event was released with, for a count of segments.
      log("warn", "journalUnreadable", { chapters: 1, cause });
      return undefined;
    }
  }

  /** Finds the newest segment by reading every slot, since a journal of Tidehost 0.1.0 has no pointer to it. */
  #search(): Pointer | undefined {
    let newest: Pointer | undefined;
    for (let slot = 0; slot < this.#slots; slot++) {
      if (this.#context.store.readJournal(keyOf(slot, 0)) === undefined) continue;
      const { number = -1, writtenAtMs: atMs = 0 } = this.#read(slot) ?? {};
      if (!newest || number > newest.number) newest = { slot, number, atMs };
    }
    return newest;
  }
}

function keyOf(slot: number, part: number): string {
  return part === 0 ? `${slot}` : `${slot}.${part}`;
}

/** A segment that is too long for one row goes on in further rows. */
function rowsOf(slot: number, segment: Segment, rowBytes: number): Record<string, unknown> {
  const bytes = new TextEncoder().encode(writeSegment(segment));
  const count = Math.ceil(bytes.length / rowBytes);
  const rows: Record<string, unknown> = {};
  for (let part = 0; part < count; part++) {
    // Copy the bytes. A subarray would be stored with the whole buffer that lies under it.
    const slice = bytes.slice(part * rowBytes, (part + 1) * rowBytes);
    rows[keyOf(slot, part)] = part === 0 ? { format: FORMAT, rows: count, bytes: slice } : slice;
  }
  return rows;
}
