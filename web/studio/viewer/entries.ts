// The entries of a recording's log, and how one is found among them.

export interface Entry {
  position: number;
  text: string;
  /** `detail` is too common to mark on the timeline, unless it is searched for. */
  kind: (typeof RANKS)[number];
}

/** From the least to the most important. */
const RANKS = ["detail", "event", "hit", "fault"] as const;

export interface Filter {
  /** An entry must have every one of these words, in any case. */
  words: string;
  /** The least important kind that is kept. */
  least: Entry["kind"];
}

export const NO_FILTER: Filter = { words: "", least: "detail" };

export function filtered(entries: readonly Entry[], { words, least }: Filter): Entry[] {
  const wanted = words.toLowerCase().split(/\s+/);
  const kinds = RANKS.slice(RANKS.indexOf(least));
  return entries.filter(
    ({ kind, text }) => kinds.includes(kind) && wanted.every((word) => text.toLowerCase().includes(word)),
  );
}

/** The entry nearest to a position, if any is within `reach` ticks. Of those on one tick, the most important. */
export function nearest(entries: readonly Entry[], position: number, reach: number): Entry | undefined {
  const gap = (entry: Entry): number => Math.abs(entry.position - position);
  return entries
    .filter((entry) => gap(entry) <= reach)
    .sort((a, b) => gap(a) - gap(b) || RANKS.indexOf(b.kind) - RANKS.indexOf(a.kind))[0];
}
