// A flat enemy's attack, a tactical cast, and a player's swing and dash all compile to an `Ability`.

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

  /** A dash reaches nobody: it moves its caster, who evades every hit while it lasts. */
  readonly shape: "arc" | "thrownPoint" | "slamCircle" | "lunge" | "dash";
  /** It is cast on the caster or its allies. */
  readonly harmless: boolean;
  /** A brain casts it at a target this close. */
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

  // What a tactical brain chooses it by.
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
