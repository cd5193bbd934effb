// How brains are tuned. docs/content-reference.md describes each value, under the same name.

import type { Ability } from "./ability.ts";
import type { Action, Condition } from "./action.ts";

/** How far an NPC notices a foe, and how far from its post it fights. */
export interface Senses {
  readonly radius: number;
  readonly leash: number;
}

/** What every flat brain shares. Sight, separation and the density cap hold for tactical brains too. */
export interface AiTuning {
  readonly senses: Senses;
  /** Without one, a flat brain thinks on every tick. */
  readonly lod: Lod | undefined;
  readonly needsSight: boolean;
  readonly noProgressEpsilonUnits: number;
  readonly preferredRangeDeadBand: number;
  readonly separationRadius: number;
  readonly separationStrength: number;
  readonly separationWhileAttacking: number;
  readonly maxUninterruptibleTelegraphsPerTarget: number;
  readonly searchesPerTick: number;
  readonly searchWorkPerTick: number;
}

type Numbers<Name extends string> = Readonly<Record<Name, number>>;

/** A tactical brain. A boss has one for each phase. Its times are in seconds. */
export interface Brain {
  /** Changes whenever the content that a blackboard holds indexes into does. */
  readonly stamp: string;
  readonly senses: Senses;
  /** In place of `senses` while it has a master, who is then its post. */
  readonly followerSenses: Senses;
  readonly ticksPerAiTick: number;
  /** The share of the way to its heading that it turns in a tick. */
  readonly turnShare: number;
  /** 0 if it never flees. */
  readonly fleeThreshold: number;

  readonly controller: Numbers<"enemySweepRate" | "repathInterval" | "stuckTimeout" | "stuckWarpTimeout">;
  readonly threat: Numbers<
    | `aggression${"DamageWeight" | "HealingWeight" | "HitBonus" | "DecayRate" | "StaleTimeout" | "VarietyChance"}`
    | `lowHealth${"Threshold" | "Multiplier"}`
  >;
  readonly attack: AttackTuning;
  readonly movement: Numbers<"wanderRadius" | "pause"> & { readonly atRest: "idle" | "wander" | "patrol" };
  readonly follow: Numbers<"followDistance" | "stopDistance" | "teleportDistance" | "wedgedTimeout">;
  readonly healer?: Numbers<"healThreshold" | "allyScanRadius"> & {
    readonly healAbilities: readonly string[];
  };
  readonly defender?: Numbers<"blockDistance" | "guardRadius" | "allyScanRadius"> & {
    readonly tauntAbilities: readonly string[];
  };
  readonly rogue?: Numbers<"rearArcDegrees" | "flankTimeout" | "reflankInterval">;
  readonly personality: Personality;
  readonly lod: Lod;
  readonly rotation: Rotation | undefined;
  /** The root comes first. */
  readonly tree: readonly Branch[] | undefined;
  readonly boss: Boss | undefined;
}

interface AttackTuning {
  readonly preferredDistance: number;
  readonly minComfortDistance: number;
  readonly emergencyRetreatThreshold: number;
  readonly attackCooldown: number;
  readonly attackCooldownJitter: number;
  readonly targetReevaluationRate: number;
  readonly aggressionSwitchThreshold: number;
  readonly varietyStates: readonly ("orbit" | "flank" | "retreat")[];
  readonly movementVarietyChance: number;
  readonly manoeuvreTimeout: number;
  readonly safeDistance: number;
  readonly useCombatSlots: boolean;
  readonly unreachableTargetTimeout: number;
}

type Liking = Ability["style"] | "damage" | "heal" | "control" | "debuff" | "buff" | "threat";

export interface Personality extends Numbers<`${Liking}Weight` | "rampageRetargetChance"> {
  readonly style: string;
  readonly targetingMode: "threat" | "random" | "weakest" | "nearest";
}

export type LodTier = "active" | "nearby" | "far" | "dormant";

/** Level of detail: how often a brain thinks, by its distance from the nearest player. */
export type Lod = Numbers<`${Exclude<LodTier, "dormant">}Distance` | `${LodTier}Interval`> & {
  readonly crowd?: number;
};

interface Rotation {
  readonly order: "priority" | "sequence";
  readonly entries: readonly { readonly ability: string; readonly when?: Condition }[];
  readonly fallBackToScorer: boolean;
}

export interface Boss {
  readonly phases: readonly { id: string; health: number; onEnter: readonly Action[] }[];
  readonly mechanics: readonly {
    ability: string;
    everySecs: number;
    firstSecs?: number;
    phases?: string[];
  }[];
}

/** A tree that goes deeper is refused on load, and fails its run rather than the stack. */
export const MAX_TREE_DEPTH = 32;

/** A node of a behaviour tree. */
export interface Branch {
  readonly id: string;
  readonly node: BranchNode;
  /** Places in the tree's list. */
  readonly children: readonly number[];
}

export type BranchNode =
  | { type: "selector" | "sequence" | "randomSelector"; children: unknown }
  | { type: "parallel"; children: unknown; succeedOn: "all" | "any" }
  | { type: "inverter" | "succeeder"; child: unknown }
  | { type: "repeater"; child: unknown; times: number }
  | { type: "cooldown" | "timeout"; child: unknown; secs: number }
  | { type: "condition"; when: Condition }
  | { type: "cast"; ability: string }
  | { type: "enter"; mode: "orbit" | "flank" | "retreat" | "flee" | "return" }
  | { type: "wait"; secs: number };

export type PackRole = "tank" | "healer" | "damage" | "support";

export interface Pack {
  readonly tactic: "surround" | "flank" | "focusFire" | "kite";
  readonly members: readonly { type: string; role: PackRole }[];
  readonly kiteRadius: number;
  readonly kiteDegreesPerSec: number;
}
