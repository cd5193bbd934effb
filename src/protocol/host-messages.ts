import type { PublicContent } from "../content/public.ts";
import type { Kit } from "../sim/core/inventory.ts";
import type { TideClock } from "../sim/modules/tide/clock.ts";
import type { Schema } from "./replica.ts";
import type { GameEvent, View } from "./view.ts";

/** What the host sends as JSON text. On the binary subprotocol, frames take the place of `state`. */
export type HostMessage =
  | Welcome
  | ({ type: "state"; events: GameEvent[] } & View)
  | ({ type: "bag" } & Kit)
  /** The keys that have changed in what the game's `sync` gives for this player. The first after a welcome has all. */
  | { type: "synced"; set: Record<string, unknown>; unset?: string[] }
  /** `nowMs` is the host's clock, which a host of 0.1.0 leaves out. */
  | { type: "pong"; sent: number; tick: number; nowMs?: number }
  | { type: "error"; code: string; message: string };

export interface Welcome {
  type: "welcome";
  you: string;
  tick: number;
  tickHz: number;
  /** The same after a restart that resumed the fight, and another if the fight began again. */
  runId?: string;
  dataHash: string;
  /** What this session plays by, if the client joined with another `dataHash`. */
  content?: PublicContent;
  /** The host's clock, which the tide's times are on. */
  nowMs: number;
  tide: TideClock;
  /** On the binary subprotocol only. */
  schema?: Schema;
}
