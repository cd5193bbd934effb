// A scenario and a replay, made alike: something to step through and to seek in.

import type { Rules } from "../../../src/content/rules.ts";
import { type PlayEvent, takeEvents } from "../../../src/scenario/events.ts";
import { type Finding, Playback, type Replay } from "../../../src/scenario/replay.ts";
import { restorePlay, savePlay, startPlay, stepPlay } from "../../../src/scenario/runner.ts";
import type { Scenario } from "../../../src/scenario/scenario.ts";
import type { EntityId } from "../../../src/sim/core/ids.ts";
import type { World } from "../../../src/sim/core/world.ts";
import { TICK_HZ } from "../../../src/sim/math/time.ts";

export interface Recording {
  readonly rules: Rules;
  /** In ticks. */
  readonly length: number;
  /** A cursor of its own, at the start. */
  open(): Cursor;
}

interface Cursor {
  readonly position: number;
  readonly world: World;
  readonly names: ReadonlyMap<EntityId, string>;
  step(): { events: PlayEvent[]; finding?: Finding };
  seek(position: number): void;
}

/** A scenario may last for days, and seeking in it means playing it. */
export const LONGEST_RECORDING = 10 * 60 * TICK_HZ;
const TICKS_PER_SAVE = 5 * TICK_HZ;

export function scenarioRecording(scenario: Scenario): Recording {
  // Cursors share their saves, so the one that reads ahead for the timeline makes seeking quick for the other.
  const saves = [savePlay(startPlay(scenario))];
  const open = (): Cursor => {
    let play = startPlay(scenario);
    const step = (): { events: PlayEvent[] } => {
      const events = stepPlay(play);
      if (play.world.tick === saves.length * TICKS_PER_SAVE) saves.push(savePlay(play));
      return { events };
    };
    return {
      get position() {
        return play.world.tick;
      },
      get world() {
        return play.world;
      },
      names: play.names,
      step,
      seek(position) {
        const nearest = Math.min(saves.length - 1, Math.floor(position / TICKS_PER_SAVE));
        if (position < play.world.tick || nearest * TICKS_PER_SAVE > play.world.tick) {
          play = restorePlay(scenario, saves[nearest] as string);
        }
        while (play.world.tick < position) step();
      },
    };
  };
  return { rules: scenario.rules, length: Math.min(scenario.ticks, LONGEST_RECORDING), open };
}

export function replayRecording(replay: Replay): Recording {
  const open = (): Cursor => {
    const playback = new Playback(replay);
    return {
      get position() {
        return playback.position;
      },
      get world() {
        return playback.world;
      },
      get names() {
        return new Map(playback.world.players.map(({ id, client }) => [id, client.name]));
      },
      step() {
        const finding = playback.step();
        return { events: takeEvents(this), finding };
      },
      seek: (position) => playback.seek(position),
    };
  };
  return { rules: replay.rules, length: new Playback(replay).length, open };
}
