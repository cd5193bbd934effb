import type { EntityId } from "./ids.ts";

/** All that enters the sim from outside. The same inputs from the same state give the same hash. */
export interface Inputs<Sent = { player: EntityId; type: string; ability?: string }> {
  nowMs: number;
  moves: readonly Move[];
  /** In order of arrival. None names a tick: the tick that runs it stamps it. */
  commands: readonly Sent[];
}

/** Where a client says that its body is. */
export interface Move {
  player: EntityId;
  x: number;
  y: number;
  epoch: number;
}

export type Aim = readonly [x: number, y: number];
