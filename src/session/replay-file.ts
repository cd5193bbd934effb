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

/** Unbroken play. A new run, or a resume, starts another. */
export interface Stretch {
  /** The sim's state before the first tick, and its hash. */
  state: unknown;
  hash: string;
  ticks: RecordedTick[];
}

/** Changes with whatever would make the same inputs play differently. */
export function rulesHash({ content, game }: Rules): string {
  return content.dataHash + (game?.hash ?? "");
}

/** What the journal holds of play under this content. Older ticks ran by rules that the host no longer has. */
export function stretchesOf(chapters: readonly Chapter[], dataHash: string): Stretch[] {
  const stretches: Stretch[] = [];
  for (const chapter of chapters) {
    if (chapter.dataHash !== dataHash) continue;
    const hash = hashText(chapter.opening);
    if (stretches.at(-1)?.ticks.at(-1)?.hash !== hash) {
      stretches.push({ state: JSON.parse(chapter.opening), hash, ticks: [] });
    }
    stretches.at(-1)?.ticks.push(...chapter.seconds.flatMap((second) => JSON.parse(second)));
  }
  return stretches;
}
