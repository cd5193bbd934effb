import type { ActorId } from "./ids.ts";
import type { GearSlot, Kit } from "./items/kit.ts";
import type { PetOrder, Stance } from "./pets/bond.ts";

/** All that enters the sim from outside. The same inputs from the same state give the same hash. */
export interface TickInputs {
  nowMs: number;
  moves: readonly Move[];
  /** In order of arrival. */
  commands: readonly Command[];
}

export interface Move {
  player: ActorId;
  x: number;
  y: number;
  epoch: number;
}

export type Aim = readonly [x: number, y: number];

/** No command names a tick: the tick that drains it stamps it. */
export type Command = { player: ActorId } & (
  | { type: "join"; name: string /** Used only if the run has no row for them yet. */; kit: Kit }
  | { type: "leave" }
  | { type: "forget" /** The world has reclaimed their row. */ }
  | { type: "strike"; swing: number; aim: Aim; node: number }
  | { type: "revoke"; swing: number }
  | { type: "dash"; aim: Aim }
  | { type: "revive"; target: ActorId }
  | { type: "release" }
  | { type: "craft"; recipe: string }
  | { type: "equip"; slot: number }
  | { type: "unequip"; gear: GearSlot }
  | { type: "discard"; slot: number }
  | { type: "own"; name: string; fields: object }
  | { type: "summonPet"; pet: string }
  | { type: "dismissPet" }
  | { type: "petStance"; stance: Stance }
  | { type: "petOrder"; order: PetOrder; target: ActorId }
);
