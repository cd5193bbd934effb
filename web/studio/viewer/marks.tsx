import { useMemo, useState } from "preact/hooks";
import { type Entry, nearest } from "./entries.ts";

interface MarksProps {
  entries: readonly Entry[];
  length: number;
  position: number;
  seek(position: number): void;
}

const COLUMNS = 1000;
/** Marks differ in height as well as in colour. */
const STROKES = { detail: "8v2", event: "7v3", hit: "4v6", fault: "0v10" };
/** A mark is two pixels wide, which no finger could hit. */
const REACH_PIXELS = 16;

/** The strip above a timeline. A click goes to the nearest mark, and Enter to the next. */
export function Marks({ entries, length, position, seek }: MarksProps) {
  const [hovered, setHovered] = useState<Entry>();
  const paths = useMemo(
    () =>
      Object.entries(STROKES).map(([kind, stroke]) => {
        const columns = entries.flatMap((entry) =>
          entry.kind === kind ? Math.round((entry.position / length) * COLUMNS) : [],
        );
        const d = [...new Set(columns)].map((x) => `M${x} ${stroke}`).join("");
        return <path key={kind} data-kind={kind} d={d} />;
      }),
    [entries, length],
  );
  const under = ({ clientX, currentTarget }: MouseEvent): Entry | undefined => {
    const { left, width } = ((currentTarget as Element).firstChild as Element).getBoundingClientRect();
    return nearest(entries, ((clientX - left) / width) * length, (REACH_PIXELS / width) * length);
  };
  return (
    <button
      type="button"
      class="marks"
      aria-label="Go to a mark"
      title={hovered?.text}
      data-hovered={hovered !== undefined}
      data-repeats
      onPointerMove={(event) => setHovered(under(event))}
      onClick={(event) => {
        const isKey = event.detail === 0;
        const entry = isKey ? (entries.find((each) => each.position > position) ?? entries[0]) : under(event);
        if (entry) seek(entry.position);
      }}
    >
      <svg viewBox={`0 0 ${COLUMNS} 10`} preserveAspectRatio="none" aria-hidden="true">
        {paths}
      </svg>
    </button>
  );
}
