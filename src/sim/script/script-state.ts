// What a run keeps for a game's custom rules. All of it is plain data, and is in the snapshot.

import type { SimEvent } from "../core/events.ts";
import type { EntityId } from "../core/ids.ts";
import { unlessEmpty } from "../core/snapshot/area-format.ts";
import type { World } from "../core/world.ts";
import type { GameRules } from "./definition.ts";
import type { Container } from "./plain-data.ts";

declare module "../core/world.ts" {
  interface WorldRecord {
    /** The game's `state`, once a handler has changed it. It is replaced, never changed, as is each key. */
    game?: Record<string, unknown>;
  }

  interface World {
    /** Present if the game has custom rules. */
    script?: ScriptState;
    /** What a scenario calls its entities, if the game's handlers need to know. */
    names?: Record<EntityId, string>;
  }
}

export interface ScriptState {
  readonly game: GameRules;
  /** The game's `run`, once a handler has changed it. It is replaced, never changed, as is each profile. */
  run: Container | undefined;
  /** Those that this session holds. */
  readonly profiles: Map<EntityId, Container>;
  /** In the order in which they are due. */
  timers: Timer[];
  /** What scripts have caused, and listeners have yet to hear, oldest first. */
  unheard: Unheard[];
  /** How many actions handlers have asked for, in the tick that it names. It is not saved. */
  readonly spent: { tick: number; actions: number };
}

export interface Timer {
  dueTick: number;
  name: string;
  /** As JSON. */
  fields: string;
}

export type Unheard = SimEvent | { event: "runStarted" } | { event: "joined" | "left"; player: EntityId };

export interface SavedScript {
  run?: Container;
  profiles?: [player: EntityId, profile: Container][];
  timers?: Timer[];
  unheard?: Unheard[];
}

export function saveScript({ script }: World): SavedScript | undefined {
  if (!script) return undefined;
  const { run, profiles, timers, unheard } = script;
  return {
    run,
    profiles: unlessEmpty([...profiles]),
    timers: unlessEmpty(timers),
    unheard: unlessEmpty(unheard),
  };
}

export function restoreScript(
  world: World,
  { run, profiles, timers = [], unheard = [] }: SavedScript = {},
): void {
  const { game } = world.rules;
  const spent = { tick: 0, actions: 0 };
  world.script = game && { game, run, profiles: new Map(profiles), timers, unheard, spent };
}

/** A profile that the run holds already is the newer one, so a rejoin leaves it as it is. */
export function holdProfile({ script }: World, player: EntityId, profile: Container): void {
  if (script && !script.profiles.has(player)) script.profiles.set(player, profile);
}

export function releaseProfile({ script }: World, player: EntityId): void {
  script?.profiles.delete(player);
}
