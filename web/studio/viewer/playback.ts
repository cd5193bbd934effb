import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { GameEvent } from "../../../src/client/index.ts";
import { newDeltaEncoder } from "../../../src/protocol/delta-encoder.ts";
import { type Inspection, inspect } from "../../../src/protocol/inspection.ts";
import type { PlayEvent } from "../../../src/scenario/events.ts";
import type { EventName } from "../../../src/sim/core/events.ts";
import { TICK_MS } from "../../../src/sim/math/time.ts";
import { EVENTS, fieldsOf } from "../../../src/sim/script/events.ts";
import type { Recording } from "./recording.ts";

/** One position of a recording, and the controls that move it. */
export interface PlaybackControls {
  position: number;
  inspection: Inspection;
  /** Those of the ticks just played, by the view's ids. */
  events: GameEvent[];
  playing: boolean;
  speed: number;
  seek(position: number): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

/** After a stall, or in a hidden tab, it plays on from where it was. */
const LONGEST_FRAME_MS = 100;

interface Start {
  position?: number;
  /**
   * Each new recording plays from its beginning. Otherwise it opens at the old one's position, so that the effect of a
   * saved change shows at once.
   */
  restarts?: boolean;
}

export function usePlayback(recording: Recording, start: Start = {}): PlaybackControls {
  const { position: firstTicks = 0, restarts = false } = start;
  const [held, setWanted] = useState({ ticks: firstTicks, played: false });
  const [isOn, setOn] = useState(restarts);
  const lastRecording = useRef(recording);
  const startsOver = restarts && lastRecording.current !== recording;
  const wanted = startsOver ? { ticks: 0, played: false } : held;
  lastRecording.current = recording;
  if (startsOver) {
    setWanted(wanted);
    setOn(true);
  }
  const [speed, setSpeed] = useState(1);
  const cursor = useMemo(() => recording.open(), [recording]);
  const position = Math.min(recording.length, Math.floor(wanted.ticks));
  const playing = isOn && position < recording.length;

  const picture = useMemo(() => {
    const told: PlayEvent[] = [];
    if (wanted.played && cursor.position > 0)
      while (cursor.position < position) told.push(...cursor.step().events);
    cursor.seek(position);
    const inspection = inspect(cursor.world, newDeltaEncoder(recording.rules), cursor.names);
    return { inspection, events: asSeen(told, inspection) };
  }, [cursor, position]);

  useEffect(() => {
    if (!playing) return undefined;
    let lastMs = performance.now();
    let request = requestAnimationFrame(function advance() {
      const elapsedMs = Math.min(LONGEST_FRAME_MS, performance.now() - lastMs);
      lastMs = performance.now();
      setWanted(({ ticks }) => ({ ticks: ticks + (elapsedMs * speed) / TICK_MS, played: true }));
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [playing, speed]);

  return {
    ...picture,
    position,
    playing,
    speed,
    setSpeed,
    seek(ticks) {
      setOn(false);
      setWanted({ ticks: Math.max(0, Math.min(recording.length, ticks)), played: false });
    },
    toggle() {
      if (position === recording.length) setWanted({ ticks: 0, played: false });
      setOn(!playing);
    },
  };
}

/** A play calls actors by name, and the renderer knows them by id. */
function asSeen(events: PlayEvent[], { names }: Inspection): GameEvent[] {
  const ids = new Map(Object.entries(names).map(([id, name]) => [name, id]));
  return events
    .filter(({ event }) => Object.hasOwn(EVENTS, event))
    .map((event) => {
      const actors = fieldsOf(event.event as EventName).filter(([, kind]) => kind === "actor");
      const renamed = actors.map(([field]) => [field, ids.get(Reflect.get(event, field))]);
      return { ...event, ...Object.fromEntries(renamed) };
    });
}
