import type { ClientView, LayoutCache } from "../client/client-view.ts";
import type { DeltaEncoder } from "../protocol/delta-encoder.ts";
import type { EntityId } from "../sim/core/ids.ts";
import type { World } from "../sim/core/world.ts";
import type { PlayEvent } from "./events.ts";
import type { Scenario } from "./scenario.ts";
import type { Line } from "./schema.ts";
import type { Seat } from "./seat.ts";
import type { Roster } from "./stage.ts";

/** What a save holds besides the world. */
export interface PlayState {
  roster: Roster;
  seats: Seat[];
  /** What has happened since the last step. The next one reports it. */
  untold: PlayEvent[];
}

/** A scenario under way: the host's world, and each player's end of it. */
export interface Play extends PlayState {
  readonly scenario: Scenario;
  readonly world: World;
  readonly names: ReadonlyMap<EntityId, string>;
  /** The script, by tick. */
  readonly lines: ReadonlyMap<number, Line[]>;
  readonly encoder: DeltaEncoder;
  readonly layouts: LayoutCache;
  /** What each player last saw. */
  readonly clientViews: Map<EntityId, ClientView>;
}
