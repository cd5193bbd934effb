// A flat enemy's attack, a tactical cast, a class's ability, and the swing and the dash all compile to an `Ability`.

import type { Point } from "../../math/vector.ts";
import type { Action } from "./action.ts";

export const INTENTS = [
  "damage",
  "heal",
  "revive",
  "threat",
  "control",
  "dispel",
  "buff",
  "debuff",
  "summon",
] as const;
export type Intent = (typeof INTENTS)[number];

/** An ability's timings and delivery: the part that clients need, to draw a cast and to predict their own. */
export interface AbilityOutline {
  readonly id: string;
  /** Its place among its caster's abilities. */
  readonly index: number;

  readonly telegraphTicks: number;
  readonly activeTicks: number;
  readonly recoveryTicks: number;
  readonly cooldownTicks: number;

  /** A swing lands as its active phase ends. Every other cast lands as that begins. */
  readonly landsLate: boolean;
  /** A dash reaches nobody: it moves its caster. */
  readonly shape: "arc" | "thrownPoint" | "slamCircle" | "lunge" | "dash" | "projectile";
  /** No hit reaches its caster during the active phase. */
  readonly evades: boolean;
  /** It is cast on the caster or its allies. */
  readonly harmless: boolean;
  /** It is cast at a target this close. A projectile flies this far. */
  readonly range: number;
  readonly radius: number;
  readonly arcDegrees: number;
  readonly cosHalfArc: number;
  /** How far the caster goes during the active phase, walls allowing. */
  readonly travel: number;
  /** A lunge fixes its line this long before it fires. */
  readonly aimLockTicks: number;
  readonly chainedLunges: number;
  readonly chainTelegraphTicks: number;
  /** A projectile's, in units a second. */
  readonly speed: number;
  /** How many more bodies a projectile hits after its first. */
  readonly pierce: number;
  /** The way that each projectile of one cast flies, when the aim is along the x axis. */
  readonly volley: readonly Point[];
  /** A player can hold it for this long, to add up to `chargePower` of its damage. An NPC's telegraph includes it. */
  readonly chargeTicks: number;
  readonly chargePower: number;
}

export interface Ability extends AbilityOutline {
  readonly side: "foes" | "allies" | "self";
  /** It reaches its one target wherever that goes, and ignores its shape. */
  readonly direct: boolean;
  /** It reaches only this many bodies, nearest to its aim first. 0 for all that its shape covers. */
  readonly maxTargets: number;
  /** A hit on its telegraph staggers at once. */
  readonly interruptible: boolean;
  /** The density cap counts it. */
  readonly capped: boolean;

  /** Done to each body that it reaches. */
  readonly onHit: readonly Action[];
  /** Done once to the caster, if it has reached anybody. */
  readonly onLand: readonly Action[];
  /** Done once to the caster, whatever it reaches. */
  readonly onFire: readonly Action[];

  /** The energy that it costs a player. */
  readonly cost: number;
  /** The host casts it for its player. */
  readonly auto: boolean;

  // What a tactical brain or a bot chooses it by.
  readonly intents: readonly Intent[];
  readonly style: "melee" | "ranged" | "aoe" | "support";
  /** Only a rotation, a tree or a boss casts it. */
  readonly scripted: boolean;
}

export const CROWD_CONTROLS = ["rooted", "stunned"] as const;
export type CrowdControl = (typeof CROWD_CONTROLS)[number];

/** What lasts on a body. */
export interface Effect {
  readonly id: string;
  readonly harmful: boolean;
  readonly ticks: number;
  readonly control: CrowdControl | null;
  // Shares, which add up over a body's effects.
  readonly power: number;
  readonly armor: number;
  readonly speed: number;
  readonly pulseTicks: number;
  readonly onPulse: readonly Action[];
}
