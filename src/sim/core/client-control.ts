import { LONG_AGO } from "../math/time.ts";
import { FRACTION, type Point, point } from "../math/vector.ts";
import type { PlayerState } from "./caster.ts";
import { type EntityId, NOBODY } from "./ids.ts";
import type { Kit } from "./inventory.ts";

export const STANCES = ["passive", "defensive", "aggressive"] as const;
export type Stance = (typeof STANCES)[number];

export const FOLLOWER_ORDERS = ["follow", "stay", "attack"] as const;
export type FollowerOrder = (typeof FOLLOWER_ORDERS)[number];

export const PRESENCES = ["absent", "present", "lingering", "awaited"] as const;

/** The part of an entity that a client controls. It outlives the connection, and lasts as long as the run. */
export interface ClientControl {
  name: string;
  /**
   * Without its client, a body stays until `bodyGoesTick`. It is `lingering` after a disconnect, when it can be
   * hurt, and `awaited` after a restart of the host, when it cannot.
   */
  presence: (typeof PRESENCES)[number];
  bodyGoesTick: number;

  /** Rises whenever the host overrules the client about where the body is. */
  epoch: number;
  /** A door has shut where the client last `reported` the body, so the host has it to one side. */
  displaced: boolean;
  reported: Point;
  /** Its type's, unless a script has set one. */
  moveSpeed: number | null;
  /** A higher speed that it had, at which the client may go on walking until it has had time to hear. */
  formerSpeed: number;
  formerSpeedEndsTick: number;
  /** How far the client may still report having moved. */
  moveBudget: number;
  /** Until then the moves of its last dash may still be on their way, and the budget keeps room for them. */
  dashMovesDueTick: number;
  owedKnockback: OwedKnockback;
  /** When the root or stun that holds it began. */
  controlledSinceTick: number;

  /** The client's number for the latest strike that the host accepted. */
  strikeId: number;
  /** When that strike lands. 0 once it has landed or been cancelled. */
  landsTick: number;
  /** Its place among all the run's strikes, in order of arrival. */
  strikeOrder: number;

  /** What the last `playerState` event gave. */
  announcedState: PlayerState;
  bleedOutEndsTick: number;
  /** Who is reviving this player. */
  reviver: EntityId;
  reviveEndsTick: number;

  /** The ids of the zones that it is in. Replaced rather than changed. */
  zones: readonly string[];

  kit: Kit;
  /** What the player has told their follower. */
  stance: Stance;
  order: FollowerOrder;
}

/** A knockback that the client has been told to play. */
interface OwedKnockback {
  direction: Point;
  distance: number;
  /** The part of the distance that the client has not yet reported. */
  left: number;
  /** When the host applies what is left. 0 when there is no knockback. */
  dueTick: number;
}

export function newClientControl(kit: Kit): ClientControl {
  return {
    name: "",
    presence: "absent",
    bodyGoesTick: 0,
    epoch: 0,
    displaced: false,
    reported: point(),
    moveSpeed: null,
    formerSpeed: FRACTION,
    formerSpeedEndsTick: 0,
    moveBudget: FRACTION,
    dashMovesDueTick: LONG_AGO,
    owedKnockback: { direction: point(1, 0), distance: 0, left: 0, dueTick: 0 },
    controlledSinceTick: 0,
    strikeId: -1,
    landsTick: 0,
    strikeOrder: 0,
    announcedState: "idle",
    bleedOutEndsTick: 0,
    reviver: NOBODY,
    reviveEndsTick: 0,
    zones: [],
    kit,
    stance: "defensive",
    order: "follow",
  };
}
