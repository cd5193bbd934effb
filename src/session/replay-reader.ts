// Reads a replay of any version. A host only writes them, so these schemas stand apart, and stay out of the worker.

import * as z from "zod";
import { explainIssues } from "../protocol/issues.ts";
import { hashText } from "../sim/math/hash.ts";
import { SNAPSHOT_VERSION } from "../sim/snapshot.ts";
import { REPLAY_FORMAT, REPLAY_VERSION, type ReplayFile, type ReplaySegment } from "./replay-file.ts";

const recordedTick = z.object({
  ms: z.number(),
  moves: z.array(z.tuple([z.int(), z.number(), z.number(), z.int()])).optional(),
  commands: z.array(z.looseObject({ type: z.string(), player: z.int() })).optional(),
  digest: z.int().optional(),
  hash: z.string().optional(),
  error: z.string().optional(),
});

const segment = z
  .object({
    release: z.string(),
    snapshotVersion: z.int().min(1).optional(),
    // Zod must not rebuild it: that would reorder its keys, and change its hash. The hash check below covers
    // its fields.
    state: z.custom<ReplaySegment["state"]>(
      (state) => Number.isInteger(Object(state).tick),
      "Must be a saved state",
    ),
    hash: z.string(),
    ticks: z.array(
      recordedTick.refine(({ digest, error }) => (digest ?? error) !== undefined, "Lacks its digest"),
    ),
  })
  .refine(({ state, hash }) => hashText(JSON.stringify(state)) === hash, {
    path: ["state"],
    message: "Does not match its hash",
  });

const replayFile = z.object({
  format: z.literal(REPLAY_FORMAT),
  version: z.literal(REPLAY_VERSION),
  content: z.unknown(),
  gameHash: z.string().optional(),
  stretches: z.array(segment),
});

/** The file, or a sentence that says what is wrong with it. */
export function parseReplayFile(value: unknown): ReplayFile | string {
  const { format, version } = Object(value);
  if (format !== REPLAY_FORMAT) return `This is not a replay: one has the format "${REPLAY_FORMAT}".`;
  if (typeof version === "number" && version > REPLAY_VERSION) {
    return `This replay has version ${version}, and this Tidehost reads up to ${REPLAY_VERSION}. Update Tidehost to play it.`;
  }
  const { data, error } = replayFile.safeParse(value);
  if (error) return `The replay is damaged. ${explainIssues(error, "file")}`;
  const newer = data.stretches.find((each) => (each.snapshotVersion ?? 1) > SNAPSHOT_VERSION);
  if (!newer) return data as ReplayFile;
  return `Tidehost ${newer.release} recorded this replay, in a form that this one cannot read. Update Tidehost to play it.`;
}
