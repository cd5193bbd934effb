import type { Rules } from "../../../src/content/rules.ts";
import { type Tide, type TideClock, tideAt } from "../../../src/sim/modules/tide/clock.ts";
import { Tool } from "../parts.tsx";

interface TidesProps {
  rules: Rules;
  clock: TideClock;
  nowMs: number;
  skipTo(ms: number): Promise<void>;
}

const NEXT: Record<Tide["status"], string> = {
  absent: "A land comes in sight",
  arriving: "The land docks",
  docked: "The land closes",
  leaving: "The land is gone",
};
const LEAD_MS = 10_000;

/** What each dock does next, and buttons that skip to it. */
export function Tides({ rules, clock, nowMs, skipTo }: TidesProps) {
  const docks = rules.tide?.home.docks ?? [];
  return docks.map((_, dock) => {
    const { status, changesAt } = tideAt(clock, dock, nowMs);
    return (
      <div key={dock} class="tide" data-tide={status}>
        <p>
          {docks.length > 1 && `Dock ${dock}: `}
          {NEXT[status]} in <span class="figure">{durationOf(changesAt - nowMs)}</span>
        </p>
        <div class="row">
          <Tool label="Skip to it" icon="tide" use={() => skipTo(changesAt)} />
          <Tool
            label="To 10 s before"
            disabled={changesAt - nowMs <= LEAD_MS}
            use={() => skipTo(changesAt - LEAD_MS)}
          />
        </div>
      </div>
    );
  });
}

function durationOf(ms: number): string {
  const secs = Math.ceil(ms / 1000);
  const minutes = Math.floor(secs / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${secs % 60} s` : `${secs} s`;
}
