import type { ActiveEffect } from "./abilities/effects.ts";
import type { PlayerState, Verbs } from "./combat/verbs.ts";
import { type ActorId, HOME, NOBODY } from "./ids.ts";
import type { Kit } from "./items/kit.ts";
import { type Point, point } from "./math/vector.ts";
import { type Bond, newBond } from "./pets/bond.ts";

/** A body that can be chased and hurt: a player, a pet or an enemy. */
export interface Target extends Point {
  id: ActorId;
  dock: number;
  radius: number;
  facing: Point;
  hp: number;
  effects: readonly ActiveEffect[];
}

/** A player's row. It outlives their connection and lasts as long as the run, timers and all. */
export interface Player extends Target, Verbs {
  name: string;
  /** A lingering body has lost its player, but can be hurt until `bodyGoesTick`. */
  presence: "present" | "lingering" | "absent";
  bodyGoesTick: number;
  /** Rises whenever the host overrules the owner about where the body is. */
  epoch: number;
  /** How far the owner may still report having moved. */
  moveBudget: number;

  /** The state that the last `playerState` event gave. */
  announcedState: PlayerState;
  invulnerableUntilTick: number;
  bleedOutEndsTick: number;
  /** Who is reviving this player. */
  reviver: ActorId;
  reviveEndsTick: number;

  swing: Swing;
  shove: Shove;
  /** When the root or stun that holds it began. */
  heldSinceTick: number;
  kit: Kit;
  pet: Bond;
}

/** The latest strike that the host accepted. */
interface Swing {
  /** The owner's number for it. It means nothing without the player. */
  id: number;
  /** 0 once it has resolved or been cancelled. */
  resolveTick: number;
  /** Its place among all the run's swings, in order of arrival. */
  order: number;
  aim: Point;
  /** The node's index, or `NO_NODE` for a combat swing. */
  node: number;
}

/** A knockback that the owner has been told to play. */
interface Shove {
  direction: Point;
  distance: number;
  /** The part of the distance that the owner has not yet reported. */
  owed: number;
  /** 0 when nothing is owed. */
  dueTick: number;
}

export const NO_NODE = -1;

export function newPlayer(id: ActorId, kit: Kit): Player {
  return {
    id,
    dock: HOME,
    x: 0.5,
    y: 0.5,
    radius: 0.5,
    name: "",
    presence: "absent",
    bodyGoesTick: 0,
    facing: point(1, 0),
    epoch: 0,
    moveBudget: 0.5,
    hp: 0,
    state: "idle",
    phaseEndsTick: 0,
    swingKind: "combat",
    swingStartTick: 0,
    freeTick: 0,
    dashReadyTick: 0,
    announcedState: "idle",
    invulnerableUntilTick: 0,
    bleedOutEndsTick: 0,
    reviver: NOBODY,
    reviveEndsTick: 0,
    swing: { id: -1, resolveTick: 0, order: 0, aim: point(1, 0), node: NO_NODE },
    shove: { direction: point(1, 0), distance: 0, owed: 0, dueTick: 0 },
    effects: [],
    heldSinceTick: 0,
    kit,
    pet: newBond(),
  };
}

/** Has a body that is on its feet: a target for enemies, and a living ally to the fallen. */
export function isStanding(player: Player): boolean {
  return player.presence !== "absent" && player.state !== "downed" && player.state !== "dead";
}
