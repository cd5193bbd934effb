// The replay format. Every version of it stays readable: a change adds a version, and an upgrade to it.
// Fields that a reader does not know are ignored, so adding one needs no new version.

import * as z from "zod";
import type { Rules } from "../content/rules.ts";
import { explainIssues } from "../protocol/issues.ts";
import { hashText } from "../sim/math/hash.ts";
import { SNAPSHOT_VERSION } from "../sim/snapshot.ts";
import type { RecordedTick } from "./recorded-tick.ts";
import type { Segment } from "./segment.ts";

export const REPLAY_FORMAT = "tidehost-replay";
export const REPLAY_VERSION = 1;

export interface ReplayFile {
  format: typeof REPLAY_FORMAT;
  version: number;
  /** The content folder, as one value. */
  content: unknown;
  /** A hash of the game's custom rules, if it has any. They are code, so the file does not hold them. */
  gameHash?: string;
  /** The segments, under the key that the released format gives them. */
  stretches: ReplaySegment[];
}

/**
 * Up to ten seconds of play. Each opens on a recorded state, so that a release whose rules have changed
 * strays from the recording for no longer than that.
 */
export interface ReplaySegment {
  /** The version of Tidehost that played it. */
  release: string;
  /** The version of the snapshot in `state`. It is 1 unless given. */
  snapshotVersion?: number;
  /** The sim's state before the first tick, and its hash. */
  state: { tick: number };
  hash: string;
  ticks: RecordedTick[];
}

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

/** Changes with whatever would make the same inputs play differently. */
export function rulesHash({ content, game }: Rules): string {
  return content.dataHash + (game?.hash ?? "");
}

/** A replay's text, in pieces. It is spliced from the journal's own text, so no state is ever parsed for it. */
export function* writeReplay(
  { content, rules }: { content: unknown; rules: Rules },
  segments: Iterable<Segment>,
): Generator<string> {
  const file = { format: REPLAY_FORMAT, version: REPLAY_VERSION, content, gameHash: rules.game?.hash };
  yield `${unclosed(file)},"stretches":[`;
  let comma = "";
  for (const { dataHash, release, snapshotVersion, openingHash, opening, ticks } of segments) {
    // Skip what was played under other content or custom rules, since this file's rules could not reproduce it.
    if (dataHash !== rulesHash(rules)) continue;
    yield `${comma}${unclosed({ release, snapshotVersion, hash: openingHash })},"state":${opening},"ticks":[${ticks}]}`;
    comma = ",";
  }
  yield "]}";
}

/** An object's JSON, less its closing brace. */
function unclosed(fields: object): string {
  return JSON.stringify(fields).slice(0, -1);
}
