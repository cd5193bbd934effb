// The replay format. Every version of it stays readable: a change adds a version, and an upgrade to it.
// Fields that a reader does not know are ignored, so adding one needs no new version.

import type { Rules } from "../content/rules.ts";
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
    yield `${comma}${unclosed({ release, snapshotVersion, hash: openingHash })},"state":${opening},"ticks":[${ticks.join()}]}`;
    comma = ",";
  }
  yield "]}";
}

/** An object's JSON, less its closing brace. */
function unclosed(fields: object): string {
  return JSON.stringify(fields).slice(0, -1);
}
