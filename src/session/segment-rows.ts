// A segment as rows of the journal. One that is too long for a row goes on in further rows.

import * as z from "zod";
import type { Context } from "./context.ts";
import { readFirstFormat, readSegment, type Segment, writeSegment } from "./segment.ts";

const FORMAT = 2;

const firstRowSchema = z.object({
  format: z.literal(FORMAT),
  rows: z.int().min(1),
  bytes: z.instanceof(Uint8Array),
});

export function rowsOf(key: string, segment: Segment, rowBytes: number): Record<string, unknown> {
  const bytes = writeSegment(segment);
  const count = Math.ceil(bytes.length / rowBytes);
  const rows: Record<string, unknown> = {};
  for (let part = 0; part < count; part++) {
    // Copy the bytes. A subarray would be stored with the whole buffer that lies under it.
    const slice = count === 1 ? bytes : bytes.slice(part * rowBytes, (part + 1) * rowBytes);
    if (part === 0) rows[key] = { format: FORMAT, rows: count, bytes: slice };
    else rows[`${key}.${part}`] = slice;
  }
  return rows;
}

/** The segment that is stored under this key, if there is one. One that is damaged is logged. */
export function readRows({ store, log }: Context, key: string): Segment | "damaged" | undefined {
  try {
    const row = store.readJournal(key);
    if (row === undefined) return undefined;
    if (Object(row).format === 1) return readFirstFormat(row);
    const { rows, bytes } = firstRowSchema.parse(row);
    const decoder = new TextDecoder();
    let text = decoder.decode(bytes, { stream: true });
    for (let part = 1; part < rows; part++) {
      text += decoder.decode(store.readJournal(`${key}.${part}`) as Uint8Array, { stream: true });
    }
    return readSegment(text);
  } catch (error) {
    const cause = error instanceof z.ZodError ? "Its format is unknown." : String(error);
    // `chapters` is the name that this log event was released with, for a count of segments.
    log("warn", "journalUnreadable", { chapters: 1, cause });
    return "damaged";
  }
}
