import { useMemo } from "preact/hooks";
import { Choice, Section } from "../parts.tsx";
import type { Entry, Filter } from "./entries.ts";
import type { Log } from "./log.ts";
import type { PlaybackControls } from "./playback.ts";
import { secsOf } from "./timeline.tsx";

interface EventListProps {
  playback: PlaybackControls;
  length: number;
  log: Log;
  /** The log's entries that pass the filter. */
  matches: Entry[];
  filter: Filter;
  setFilter(filter: Filter): void;
}

const AROUND = 7;
const KINDS: [Filter["least"], string][] = [
  ["detail", "All"],
  ["event", "No details"],
  ["hit", "Hits, faults"],
  ["fault", "Faults"],
];

/** The events on both sides of the present, and the first faults, whatever the filter. A click on one goes there. */
export function EventList({ playback, length, log, matches, filter, setFilter }: EventListProps) {
  const { position, seek } = playback;
  const { entries, read } = log;
  const faults = useMemo(() => entries.filter(({ kind }) => kind === "fault"), [entries]);
  const next = matches.findLastIndex((entry) => entry.position <= position) + 1;
  const first = Math.max(0, Math.min(next - AROUND, matches.length - 2 * AROUND));
  const count = matches.length < entries.length ? `${matches.length} of ${entries.length}` : entries.length;
  const list = (shown: Entry[]) => (
    <ol class="events">
      {shown.map((entry, index) => (
        <li
          key={index}
          data-kind={entry.kind}
          data-ahead={entry.position > position}
          data-now={entry.position === position}
        >
          <button type="button" class="bare" onClick={() => seek(entry.position)}>
            <span class="figure">{secsOf(entry.position)}</span>
            {entry.text}
          </button>
        </li>
      ))}
    </ol>
  );
  return (
    <>
      {faults.length > 0 && <Section title="What went wrong">{list(faults.slice(0, AROUND))}</Section>}
      <Section title="Events">
        <div class="row filter">
          <label>
            Filter
            <input
              type="search"
              placeholder="Any words"
              spellcheck={false}
              value={filter.words}
              onInput={({ currentTarget }) => setFilter({ ...filter, words: currentTarget.value })}
            />
          </label>
          <Choice
            label="Show"
            value={filter.least}
            options={KINDS}
            choose={(least) => setFilter({ ...filter, least: least as Filter["least"] })}
          />
        </div>
        {list(matches.slice(first, first + 2 * AROUND))}
        <p class={read < length ? "aside waiting" : "aside"} role="status">
          {read < length ? "Reading ahead" : `${count} in all.`}
        </p>
      </Section>
    </>
  );
}
