// All that a game's handlers can see and do. docs/own-rules.md is its manual.

import type { NpcPhase, PlayerState } from "../core/caster.ts";
import type { EventOf } from "../core/events.ts";
import type { PublicEventName } from "./events.ts";

/** A name that is the game's own, such as "shrine.offer". */
export type CustomName = `${string}.${string}`;

/** Good only while its handler runs. What the handler changes takes effect if it returns, and else not at all. */
export interface GameWorld<State> {
  /** Change it in place. It is saved with the world. */
  readonly state: State;
  readonly tick: number;
  /** The host's clock. Unlike `tick`, it goes on from one run to the next. */
  readonly nowMs: number;
  /** Those who have a body in the world. */
  readonly players: readonly GamePlayer[];
  readonly enemies: readonly GameEnemy[];
  player(id: string): GamePlayer | undefined;
  enemy(id: string): GameEnemy | undefined;
  /** The next number in [0, 1). A replay draws the same ones. */
  random(): number;
  /** Sends an event to every client. */
  tell(event: CustomName, fields?: Record<string, unknown>): void;
  /** Stops the handler and undoes it. A command's sender gets an error with this code and message. */
  refuse(code: CustomName, message: string): never;
}

interface GameBody {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  /** `null` at home. */
  readonly dock: number | null;
  readonly hp: number;
  readonly maxHp: number;
}

export interface GamePlayer extends GameBody {
  readonly name: string;
  readonly state: PlayerState;
  readonly weapon: string | null;
  readonly armor: string | null;
  /** How many of an item the bag holds. */
  count(item: string): number;
  /** Gives all, or none if the bag lacks the room. Returns whether it did. */
  give(item: string, count?: number): boolean;
  /** Takes all, or none if the bag has too few. Returns whether it did. */
  take(item: string, count?: number): boolean;
  /** Returns the HP that they gained. The downed gain none: they need a revive. */
  heal(hp: number): number;
}

export interface GameEnemy extends GameBody {
  /** Its key in enemies.json. */
  readonly type: string;
  readonly phase: NpcPhase;
}

/** What `game.on` can listen to: every event that clients get, and three more. */
export type HeardEvents = { [Name in PublicEventName]: EventOf<Name, string> } & {
  /** A player has connected, for the first time or again. */
  joined: { event: "joined"; player: string };
  left: { event: "left"; player: string };
  /** Each second of a run. */
  second: { event: "second" };
};
