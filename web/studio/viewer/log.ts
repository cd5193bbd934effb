// What happens in a recording, found by playing it through while the page is idle.

import { useEffect, useState } from "preact/hooks";
import type { Finding } from "../../../src/scenario/replay.ts";
import { describeEvent } from "../../../src/scenario/timeline.ts";
import type { World } from "../../../src/sim/core/world.ts";
import type { Entry } from "./entries.ts";
import type { Recording } from "./recording.ts";

export interface Log {
  /** In order. */
  entries: Entry[];
  /** How many ticks have been read. */
  read: number;
}

const SLICE_MS = 12;
const REPORT_EVERY_MS = 250;
const KINDS: Record<string, Entry["kind"]> = {
  playerState: "detail",
  enemyPhase: "detail",
  pathResult: "detail",
  swingLanded: "hit",
  damageAbsorbed: "hit",
  gameFailed: "fault",
  ignored: "fault",
};

export function useLog(recording: Recording): Log {
  const [log, setLog] = useState<Log>({ entries: [], read: 0 });
  useEffect(() => {
    const cursor = recording.open();
    const entries: Entry[] = [];
    let strayed: World | undefined;
    let reportedAtMs = Number.NEGATIVE_INFINITY;
    const readTick = (): void => {
      const { events, finding } = cursor.step();
      const { position, world } = cursor;
      for (const event of events)
        entries.push({ position, text: describeEvent(event), kind: KINDS[event.event] ?? "event" });
      // Report one difference for each segment. The ticks after it differ too, until the next segment opens a
      // new world.
      if (!finding || world === strayed) return;
      strayed = world;
      entries.push({ position, text: describeFinding(finding), kind: "fault" });
    };
    let timer = setTimeout(function readSlice() {
      let isOver = false;
      try {
        for (
          const endMs = performance.now() + SLICE_MS;
          cursor.position < recording.length && performance.now() < endMs;
        )
          readTick();
        isOver = cursor.position === recording.length;
      } catch (error) {
        entries.push({ position: cursor.position, text: `This tick throws. ${error}`, kind: "fault" });
        isOver = true;
      }
      if (!isOver) timer = setTimeout(readSlice);
      if (!isOver && performance.now() - reportedAtMs < REPORT_EVERY_MS) return;
      reportedAtMs = performance.now();
      setLog({ entries: [...entries], read: isOver ? recording.length : cursor.position });
    });
    return () => clearTimeout(timer);
  }, [recording]);
  return log;
}

function describeFinding({ kind, tick, error, recorded }: Finding): string {
  if (kind === "differs") return `Tick ${tick} differs from the recording.`;
  return kind === "threw"
    ? `Tick ${tick} throws. ${error?.split("\n")[0]}`
    : `Tick ${tick} failed on the host. ${recorded.error}`;
}
