import type { Command, TickInputs } from "../sim/commands.ts";
import type { World } from "../sim/core/world.ts";

/** One tick of a journal or a replay: what went in, and fingerprints of what came out. */
export interface RecordedTick {
  /** The wall time that has passed since the tick before. */
  ms: number;
  moves?: [player: number, x: number, y: number, epoch: number][];
  commands?: readonly Command[];
  /**
   * A short checksum of the state. It is cheap enough for every tick, so a replay can name the first that
   * differs.
   */
  digest?: number;
  /** A hash of the whole state, once a second. */
  hash?: string;
  /** Why the tick threw or could not be saved. Such a tick has no digest and no hash. */
  error?: string;
}

export function inputsOf(world: World, { ms, moves = [], commands = [] }: RecordedTick): TickInputs {
  return {
    nowMs: world.nowMs + ms,
    moves: moves.map(([player, x, y, epoch]) => ({ player, x, y, epoch })),
    commands,
  };
}
