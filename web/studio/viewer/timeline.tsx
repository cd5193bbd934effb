import { useMemo } from "preact/hooks";
import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { Section, Tool } from "../parts.tsx";
import type { Entry, Log } from "./log.ts";
import type { Projector } from "./projector.ts";

interface TimelineProps {
  projector: Projector;
  length: number;
  entries?: Entry[];
}

const SPEEDS = [0.25, 1, 4];
const COLUMNS = 1000;
/** Marks differ in height as well as in colour. */
const MARKS = { event: "7v3", blow: "4v6", fault: "0v10" };

export function Timeline({ projector, length, entries }: TimelineProps) {
  const { position, playing, speed, seek, toggle, setSpeed } = projector;
  const marks = useMemo(
    () =>
      Object.entries(MARKS).map(([kind, stroke]) => {
        const columns = entries?.flatMap((entry) =>
          entry.kind === kind ? Math.round((entry.position / length) * COLUMNS) : [],
        );
        return (
          <path
            key={kind}
            data-kind={kind}
            d={[...new Set(columns)].map((x) => `M${x} ${stroke}`).join("")}
          />
        );
      }),
    [entries, length],
  );
  return (
    <div class="toolbar">
      <div class="timeline">
        <svg viewBox={`0 0 ${COLUMNS} 10`} preserveAspectRatio="none" aria-hidden="true">
          {marks}
        </svg>
        <input
          type="range"
          aria-label="Timeline"
          min={0}
          max={length}
          value={position}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
      </div>
      <Tool label={playing ? "Pause" : "Play"} icon={playing ? "pause" : "play"} primary use={toggle} />
      <Tool label="One tick back" icon="previous" terse repeats use={() => seek(position - 1)} />
      <Tool label="One tick on" icon="next" terse repeats use={() => seek(position + 1)} />
      <Tool
        label={`Speed ${speed}×`}
        repeats
        use={() => setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length] ?? 1)}
      />
      <output class="figure end" aria-label="Tick" aria-live="off">
        Tick {projector.inspection.view.tick}{" "}
        <small>
          {secsOf(position)} of {secsOf(length)} s
        </small>
      </output>
    </div>
  );
}

const AROUND = 7;

/** The events on both sides of the present, and every fault. A click on one goes there. */
export function EventList({ log, projector: { position, seek }, length }: TimelineProps & { log: Log }) {
  const { entries, read } = log;
  const faults = useMemo(() => entries.filter(({ kind }) => kind === "fault"), [entries]);
  const next = entries.findLastIndex((entry) => entry.position <= position) + 1;
  const first = Math.max(0, Math.min(next - AROUND, entries.length - 2 * AROUND));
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
        {list(entries.slice(first, first + 2 * AROUND))}
        <p class={read < length ? "aside waiting" : "aside"} role="status">
          {read < length ? "Reading ahead" : `${entries.length} in all.`}
        </p>
      </Section>
    </>
  );
}

function secsOf(ticks: number): string {
  return (ticks / TICK_HZ).toFixed(2);
}
