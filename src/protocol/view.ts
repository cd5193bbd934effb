// What a client sees. Both wire formats carry exactly this. Distances are in units from the corner of the
// area that a body is on, and angles are in radians, clockwise from the right.

import type { NpcPhase, PlayerState } from "../sim/core/caster.ts";
import type { FollowerOrder, Stance } from "../sim/core/client-control.ts";
import type { CrowdControl } from "../sim/core/definitions/ability.ts";
import type { EventOf } from "../sim/core/events.ts";
import type { Rect } from "../sim/math/rect.ts";
import type { Visit } from "../sim/modules/tide/visit.ts";
import type { CustomName } from "../sim/script/api.ts";
import type { PublicEventName } from "../sim/script/events.ts";

export interface View {
  tick: number;
  players: PlayerView[];
  enemies: EnemyView[];
  pets: PetView[];
  objects: ObjectView[];
  projectiles: ProjectileView[];
  lands: LandView[];
  knownLands: string[];
  knownRecipes: string[];
}

export interface BodyView {
  id: string;
  x: number;
  y: number;
  facing: number;
  area: string;
  /** `null` off the tide's lands. */
  dock: number | null;
  /** Different teams fight, but for "neutral". Players and pets are "players". */
  team: string;
  /** Each id is a key of the content's `effects`. */
  effects: readonly { id: string; endsTick: number }[];
}

export interface PlayerView extends BodyView {
  name: string;
  /** When this rises, this player's client takes the host's position. */
  epoch: number;
  hp: number;
  maxHp: number;
  /** In units a second, effects included. */
  moveSpeed: number;
  /** Their key in the content's `classes`, or `null` if they have none. */
  class: string | null;
  /** The ids of the abilities that scripts have added to their class's. */
  granted: readonly string[];
  /** In whole points. */
  energy: number;
  /** The ability under way, from its charge or windup to the end of its recovery. `null` for the swing and the dash. */
  ability: string | null;
  /** They are holding that ability's charge, and their `state` is "windup". */
  charging: boolean;
  // These three are kept only for a player who has a class or a grant.
  /** When each ability that they have cast is ready again. One whose tick has passed may be left out. */
  cooldowns: readonly (readonly [ability: string, readyTick: number])[];
  /** When they are free to begin another cast. */
  freeTick: number;
  /** The `serial` of the latest cast that the host has judged. */
  serial: number;
  state: PlayerState;
  /** False for the moment that a body stays after its player has gone. */
  connected: boolean;
  /** 0 unless downed. */
  bleedOutEndsTick: number;
  /** Who is reviving this player, and when that completes. */
  reviver: string | null;
  reviveEndsTick: number;
  weapon: string | null;
  armor: string | null;
  /** A rooted player must not walk or dash, and a stunned one cannot strike either. */
  hold: CrowdControl | null;
  /** When a pet can be summoned again, after one has died. */
  petReadyTick: number;
}

export interface EnemyView extends BodyView {
  type: string;
  phase: NpcPhase;
  phaseStartedTick: number;
  phaseEndsTick: number;
  /** The attack under way, from its telegraph to the end of its recovery. */
  attack: string | null;
  /** Once it is fixed: where a thrown attack lands, or where a lunge or a step ends. */
  aim: [number, number] | null;
  /** Another lunge fires when this phase ends. */
  chainTelegraph: boolean;
  /** Once it is fixed: where that lunge ends. It starts at `aim`. */
  chainAim: [number, number] | null;
  /** The phase that a boss is in, once its fight has begun. */
  bossPhase: string | null;
  /** From 0 to 1, if its type has `showHealth`. */
  health: number | null;
}

export interface PetView extends EnemyView {
  owner: string;
  stance: Stance;
  order: FollowerOrder;
}

/** It flies straight on from `fromX` and `fromY`, until its row goes. */
export interface ProjectileView {
  id: string;
  /** Where it is on this view's tick. */
  x: number;
  y: number;
  area: string;
  facing: number;
  fromX: number;
  fromY: number;
  firedTick: number;
  /** The id of whoever fired it, who may have gone since. */
  owner: string;
  /** The id of the ability or attack that it came of. */
  ability: string;
  /** It can harm a player. */
  hostile: boolean;
  /** In units a second. */
  speed: number;
  radius: number;
  range: number;
  /** The `serial` of its owner's cast, or 0. */
  serial: number;
}

/** A door, a portal, a prop, or a pickup that is lying there. The content has the rest, and each one's `meta`. */
export interface ObjectView {
  /** As in "crypt.gate". */
  id: string;
  kind: "door" | "portal" | "pickup" | "prop";
  area: string;
  /** Of one with a rect, its centre. */
  x: number;
  y: number;
  rect: Rect | null;
  /** `null` unless it is a door. */
  open: boolean | null;
  /** Both `null` unless it is a pickup. */
  item: string | null;
  count: number | null;
}

export interface LandView extends Visit {
  /** The units taken, by the node's place in the layout. Nodes beyond its end are untouched. */
  harvested: number[];
}

export type GameEventName = PublicEventName;
export type GameEvent<Name extends GameEventName = GameEventName> = EventOf<Name, string> & { tick: number };

/** An event of a game's custom rules. Its name has a dot in it. */
export interface OwnEvent {
  tick: number;
  event: CustomName;
  [field: string]: unknown;
}
