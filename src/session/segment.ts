// A segment is up to ten seconds of a run: each tick's inputs, and the state after its last whole second.
// Its states and ticks stay JSON text from the tick that makes them to the replay that carries them.

import * as z from "zod";
import { hashText } from "../sim/math/hash.ts";
import type { FirstTypeTable } from "../sim/snapshot-v1.ts";

const utf8 = new TextEncoder();
/** Where a segment is encoded, since its length in bytes is not known until then. */
let scratch = new Uint8Array(4096);

const headerSchema = z.object({
  number: z.int().min(0),
  writtenAtMs: z.number(),
  release: z.string(),
  /** Absent for a run that an earlier release began. */
  runId: z.string().optional(),
  snapshotVersion: z.int(),
  dataHash: z.string(),
  /** Only beside snapshots of the first version, which do not name their own types. */
  legend: z.custom<FirstTypeTable>().optional(),
  openingHash: z.string(),
  latestHash: z.string(),
  /** The run is over, and is not to be resumed. */
  ended: z.boolean(),
});

export interface Segment extends z.output<typeof headerSchema> {
  /** The state before its first tick. Empty if that is the `latest` of the segment before. */
  opening: string;
  /**
   * The entries of a JSON list, in pieces that commas are to join. To join them each second would copy them all each
   * second.
   */
  ticks: readonly string[];
  latest: string;
}

/**
 * Five lines: a checksum, the header, the ticks and the two states. JSON text holds no line break, so none
 * needs escaping. The checksum covers the header and the ticks, and the header holds the hash of each state.
 */
export function writeSegment({ opening, ticks, latest, ...header }: Segment): Uint8Array<ArrayBuffer> {
  const described = [
    JSON.stringify(header),
    "\n",
    ...ticks.flatMap((piece, i) => (i > 0 ? [",", piece] : piece)),
  ];
  return encodeAll([hashText(...described), "\n", ...described, "\n", opening, "\n", latest]);
}

/** The UTF-8 of the pieces joined, without making that text. */
function encodeAll(pieces: readonly string[]): Uint8Array<ArrayBuffer> {
  let length = 0;
  for (const piece of pieces) {
    const { read, written } = utf8.encodeInto(piece, scratch.subarray(length));
    if (read < piece.length) {
      scratch = new Uint8Array(2 * scratch.length);
      return encodeAll(pieces);
    }
    length += written;
  }
  return scratch.slice(0, length);
}

/** Throws if any of it is damaged. */
export function readSegment(text: string): Segment {
  const [checksum, header = "", ticks = "", opening = "", latest = ""] = text.split("\n");
  if (hashText(header, "\n", ticks) !== checksum) throw new Error("It does not match its checksum.");
  const segment = { ...headerSchema.parse(JSON.parse(header)), opening, ticks: ticks ? [ticks] : [], latest };
  if (hashText(latest) !== segment.latestHash || (opening && hashText(opening) !== segment.openingHash)) {
    throw new Error("Its state does not match its hash.");
  }
  return segment;
}

const firstFormat = headerSchema.omit({ snapshotVersion: true, openingHash: true, latestHash: true }).extend({
  opening: z.string(),
  seconds: z.array(z.string()),
  latest: z.string(),
  seal: z.string(),
});

/** Reads a segment as Tidehost 0.1.0 stored it: one object, with both its states. Throws if it is damaged. */
export function readFirstFormat(row: unknown): Segment {
  const { seconds, seal: checksum, ...segment } = firstFormat.parse(row);
  const latestHash = hashText(segment.latest);
  if (hashText(latestHash + JSON.stringify(segment.legend)) !== checksum) {
    throw new Error("Its state does not match its hash.");
  }
  const ticks = seconds.flatMap((second) => JSON.parse(second)).map((tick) => JSON.stringify(tick));
  return { ...segment, snapshotVersion: 1, openingHash: hashText(segment.opening), latestHash, ticks };
}
