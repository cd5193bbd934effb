// An action is one change to the world. Abilities, effects and objects are lists of them.

import type { Point } from "../../math/vector.ts";

/** A point in an area, which is given by its index. */
export interface Place extends Point {
  readonly area: number;
}

/** Each action's fields, by its name. A module adds its own to this interface. */
export interface ActionFields {
  /** A `pulse` is an effect's. It neither staggers nor wears armour, and ignores its source's power. */
  damage: { amount: number; pulse?: boolean };
  heal: { amount: number };
  revive: { health: number };
  taunt: { points: number; lead: number; durationMs: number };
  threat: { points: number };
  interrupt: object;
  knockback: { distance: number; secs: number };
  dispel: { removes: "harmful" | "helpful"; count: number };
  buff: { effect: string };
  summon: { type: string; count: number; max: number };
  teleport: { place: Place };
  /** Takes a point off the durability of a player's weapon. */
  wear: object;
}

export type Action<Name extends keyof ActionFields = keyof ActionFields> = Name extends unknown
  ? Readonly<ActionFields[Name] & { do: Name; to?: "target" | "self"; when?: Condition; unless?: Condition }>
  : never;

/** A question about an NPC and its target. It holds if every part that is given does. */
export interface Condition {
  healthBelow?: number;
  healthAbove?: number;
  targetHealthBelow?: number;
  targetHealthAbove?: number;
  targetWithin?: number;
  targetBeyond?: number;
  hasEffect?: string;
  lacksEffect?: string;
  targetHasEffect?: string;
  targetLacksEffect?: string;
  foesNear?: { count: number; within: number };
  allyHealthBelow?: number;
  inCombat?: boolean;
  phase?: string;
  chance?: number;
}
