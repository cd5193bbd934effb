// The replay format. Every version of it stays readable: a change adds a version, and an upgrade to it.
// Fields that a reader does not know are ignored, so adding one needs no new version.

import * as z from "zod";
import { explainIssues } from "../protocol/issues.ts";
import type { Rules } from "../sim/content/rules.ts";
import { hashText } from "../sim/math/hash.ts";
import type { Chapter } from "./journal.ts";
import type { RecordedTick } from "./recorded-tick.ts";

export const REPLAY_FORMAT = "tidehost-replay";
export const REPLAY_VERSION = 1;

export interface ReplayFile {
  format: typeof REPLAY_FORMAT;
  version: number;
  /** The content folder, as one value. */
  content: unknown;
  /** Of the game's own rules, if it has any. They are code, so the file does not hold them. */
  gameHash?: string;
  stretches: Stretch[];
}

/**
 * Up to ten seconds of play. Each opens on a recorded state, so that a release whose rules have changed
 * strays from the recording for no longer than that.
 */
export interface Stretch {
  /** The version of Tidehost that played it. */
  release: string;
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

const stretch = z
  .object({
    release: z.string(),
    // Not parsed, because that would reorder its keys, and its hash vouches for the rest.
    state: z.custom<Stretch["state"]>(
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
  stretches: z.array(stretch),
});

/** The file, or a sentence that says what is wrong with it. */
export function parseReplayFile(value: unknown): ReplayFile | string {
  const { format, version } = Object(value);
  if (format !== REPLAY_FORMAT) return `This is not a replay: one has the format "${REPLAY_FORMAT}".`;
  if (typeof version === "number" && version > REPLAY_VERSION) {
    return `This replay has version ${version}, and this Tidehost reads up to ${REPLAY_VERSION}. Update Tidehost to play it.`;
  }
  const { data, error } = replayFile.safeParse(value);
  return error ? `The replay is damaged. ${explainIssues(error, "file")}` : (data as ReplayFile);
}

/** Changes with whatever would make the same inputs play differently. */
export function rulesHash({ content, game }: Rules): string {
  return content.dataHash + (game?.hash ?? "");
}

/** What the journal holds of play under this content. Older ticks ran by rules that the host no longer has. */
export function stretchesOf(chapters: readonly Chapter[], dataHash: string): Stretch[] {
  return chapters
    .filter((chapter) => chapter.dataHash === dataHash)
    .flatMap(({ release, opening, seconds }) => {
      try {
        const ticks = seconds.flatMap((second) => JSON.parse(second));
        return { release, state: JSON.parse(opening), hash: hashText(opening), ticks };
      } catch {
        // One damaged chapter must not cost the owner the others.
        return [];
      }
    });
}
