import { TICK_HZ } from "../../../src/sim/math/time.ts";
import { Tool } from "../parts.tsx";
import type { Entry } from "./entries.ts";
import { Marks } from "./marks.tsx";
import type { PlaybackControls } from "./playback.ts";

interface TimelineProps {
  playback: PlaybackControls;
  length: number;
  marks?: Entry[];
}

const SPEEDS = [0.25, 1, 4];

export function Timeline({ playback, length, marks }: TimelineProps) {
  const { position, playing, speed, seek, toggle, setSpeed } = playback;
  return (
    <div class="toolbar transport">
      <div class="timeline">
        {marks && <Marks entries={marks} length={length} position={position} seek={seek} />}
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
        Tick {playback.inspection.view.tick}{" "}
        <small>
          {secsOf(position)} of {secsOf(length)} s
        </small>
      </output>
    </div>
  );
}

export function secsOf(ticks: number): string {
  return (ticks / TICK_HZ).toFixed(2);
}
