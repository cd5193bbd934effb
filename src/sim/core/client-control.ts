import { LONG_AGO } from "../math/time.ts";
import { FRACTION, type Point, point } from "../math/vector.ts";
import type { Energy, PlayerState } from "./caster.ts";
import type { Ability } from "./definitions/ability.ts";
import type { PlayerClass } from "./definitions/class.ts";
import { type EntityId, NOBODY } from "./ids.ts";
import type { Kit } from "./inventory.ts";

export const STANCES = ["passive", "defensive", "aggressive"] as const;
export type Stance = (typeof STANCES)[number];

export const FOLLOWER_ORDERS = ["follow", "stay", "attack"] as const;
export type FollowerOrder = (typeof FOLLOWER_ORDERS)[number];

export const PRESENCES = ["absent", "present", "lingering", "awaited"] as const;

/** The part of an entity that a client controls. It outlives the connection, and lasts as long as the run. */
export interface ClientControl extends Energy {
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
  /** Its class's, unless a script has set one. */
  moveSpeed: number | null;
  /** Its speed as of the last tick, effects included. */
  lastSpeed: number;
  /** A higher speed that it had, at which the client may go on walking until it has had time to hear. */
  formerSpeed: number;
  formerSpeedEndsTick: number;
  /** How far the client may still report having moved. */
  moveBudget: number;
  /** The part of that which was lent to it for the time that it took to hear of being slowed. */
  borrowed: number;
  /** Until then the moves of its last dash or lunge may still be on their way, and the budget keeps room for them. */
  dashMovesDueTick: number;
  /** The length of this tick's moves. Some may have been made after a command that runs in it. */
  movedThisTick: number;
  owedKnockback: OwedKnockback;
  /** When the root or stun that holds it began. */
  controlledSinceTick: number;

  class: PlayerClass;
  /** A script chose it, even if it is none. Otherwise it was the game's default when the player came. */
  isClassChosen: boolean;
  /** The ids of the abilities that scripts have added. Replaced rather than changed. */
  granted: readonly string[];
  /** What it can cast, which follows from those two. */
  loadout: readonly Ability[];
  /** The NPCs that it has summoned, oldest first. Replaced rather than changed. */
  summons: readonly EntityId[];
  /** The state of its own random stream, for abilities that go by chance. */
  random: number;

  /** The client's number for the latest strike that the host accepted. */
  strikeId: number;
  /** Its number for the latest cast that it has predicted, whether the host accepted that or not. */
  serial: number;
  /** That number for the cast under way, or 0 if it had none. */
  castSerial: number;
  /** When its cast lands. 0 once that has landed or been cancelled, and `NEVER` while it is being charged. */
  landsTick: number;
  /** That cast's place among all the run's, in order of arrival. */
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

export function newClientControl(kit: Kit, playerClass: PlayerClass): ClientControl {
  return {
    name: "",
    presence: "absent",
    bodyGoesTick: 0,
    epoch: 0,
    displaced: false,
    reported: point(),
    moveSpeed: null,
    lastSpeed: playerClass.moveSpeed,
    formerSpeed: FRACTION,
    formerSpeedEndsTick: 0,
    moveBudget: FRACTION,
    borrowed: 0,
    movedThisTick: FRACTION,
    dashMovesDueTick: LONG_AGO,
    owedKnockback: { direction: point(1, 0), distance: 0, left: 0, dueTick: 0 },
    controlledSinceTick: 0,
    class: playerClass,
    isClassChosen: false,
    granted: [],
    loadout: playerClass.abilities,
    energy: playerClass.maxEnergy,
    summons: [],
    random: 0,
    strikeId: -1,
    serial: 0,
    castSerial: 0,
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
