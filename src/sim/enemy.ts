import type { ActiveEffect } from "./abilities/effects.ts";
import type { Mind } from "./ai/tactical/mind.ts";
import { type ActorId, enemyId, NOBODY } from "./ids.ts";
import { LONG_AGO } from "./math/time.ts";
import { type Point, point } from "./math/vector.ts";

export const ENEMY_PHASES = ["idle", "telegraph", "active", "recovery", "stagger", "dead"] as const;
export type EnemyPhase = (typeof ENEMY_PHASES)[number];

const FLAT_MODES = ["dormant", "aggro", "return", "dead"] as const;
const AT_REST = ["idle", "wander", "patrol", "moveTo", "follow", "stay"] as const;
const MANOEUVRES = ["orbit", "flank", "retreat", "flee"] as const;
/** A tactical brain has them all but `dormant`. */
export const ENEMY_MODES = [...FLAT_MODES, ...AT_REST, ...MANOEUVRES] as const;
export type EnemyMode = (typeof ENEMY_MODES)[number];

export const NO_ATTACK = -1;

/** A guard, or a pet. */
export interface Enemy extends Point {
  id: ActorId;
  /** Its place in its docking's composition. */
  index: number;
  /** An index into `rules.enemyTypes`. */
  type: number;
  dock: number;
  radius: number;
  facing: Point;
  /** The player whose pet it is, and the enemy that summoned it. A land's own guard has neither. */
  owner: ActorId;
  summoner: ActorId;

  // Combat alone writes these.
  hp: number;
  phase: EnemyPhase;
  phaseStartedTick: number;
  phaseEndsTick: number;
  /** An index into its type's attacks, from the telegraph to the end of the recovery. */
  attack: number;
  blow: Blow;
  /** As of `lastHitTick`. The decay since then is taken off at the next hit. */
  meter: number;
  lastHitTick: number;
  lastHitBy: ActorId;
  immuneUntilTick: number;
  staggerQueued: boolean;
  knockback: Knockback;
  /** Replaced rather than changed, so that a comparison of references finds news. */
  effects: readonly ActiveEffect[];

  // The brain alone writes these.
  /** A dummy has no brain, and moves only when it is pushed. */
  dummy: boolean;
  mode: EnemyMode;
  target: ActorId;
  /** Where it last saw its target. Combat aims attacks here. */
  look: Point;
  velocity: Point;
  post: Point;
  patrol: Point[];
  /** 0 for the post, then 1 onward for the patrol's points. */
  patrolIndex: number;
  restUntilTick: number;
  /** The hit that it last turned around for. */
  answeredHitTick: number;
  /** The least distance to its goal so far, and when it was reached. */
  closest: number;
  closestTick: number;
  /** The share of its speed with which it closes in: -1 while it backs away, 0 while it holds. */
  spacing: number;
  cooldownEndsTick: number;
  /** `null` for a flat brain. */
  mind: Mind | null;
}

/** Where the current attack goes. */
interface Blow {
  locked: boolean;
  /** Whom an ability is cast at. */
  target: ActorId;
  direction: Point;
  /** Where a thrown attack lands, or where the body's step or lunge ends. */
  to: Point;
  /** Lunges still to fire after this one. */
  chainLeft: number;
  chainTelegraph: boolean;
  chainLocked: boolean;
  chainTo: Point;
  /** The first `touchedCount` of these have been hurt by this lunge. */
  touched: ActorId[];
  touchedCount: number;
}

interface Knockback {
  /** The strongest push of this drain so far. Both are 0 outside a drain. */
  claim: number;
  claimedBy: ActorId;
  claimDirection: Point;
  step: Point;
  ticksLeft: number;
}

export interface EnemySpawn {
  index: number;
  type: number;
  dock: number;
  post: Point;
  facing: Point;
  patrol: Point[];
  dummy: boolean;
}

export function newEnemy(spawn: EnemySpawn, type: { hp: number; radius: number }): Enemy {
  const { post } = spawn;
  return {
    id: enemyId(spawn.dock, spawn.index),
    index: spawn.index,
    type: spawn.type,
    dock: spawn.dock,
    x: post.x,
    y: post.y,
    radius: type.radius,
    facing: point(spawn.facing.x, spawn.facing.y),
    owner: NOBODY,
    summoner: NOBODY,
    hp: type.hp,
    phase: "idle",
    phaseStartedTick: 0,
    phaseEndsTick: 0,
    attack: NO_ATTACK,
    blow: {
      locked: false,
      target: NOBODY,
      direction: point(1, 0),
      to: point(),
      chainLeft: 0,
      chainTelegraph: false,
      chainLocked: false,
      chainTo: point(),
      touched: [],
      touchedCount: 0,
    },
    meter: 0,
    lastHitTick: LONG_AGO,
    lastHitBy: NOBODY,
    immuneUntilTick: 0,
    staggerQueued: false,
    knockback: { claim: 0, claimedBy: NOBODY, claimDirection: point(), step: point(), ticksLeft: 0 },
    effects: [],
    dummy: spawn.dummy,
    mode: "dormant",
    target: NOBODY,
    look: point(post.x, post.y),
    velocity: point(),
    post: point(post.x, post.y),
    patrol: spawn.patrol,
    patrolIndex: 0,
    restUntilTick: 0,
    answeredHitTick: LONG_AGO,
    closest: 0,
    closestTick: 0,
    spacing: 0,
    cooldownEndsTick: 0,
    mind: null,
  };
}

export function isAttacking(enemy: Enemy): boolean {
  return enemy.attack !== NO_ATTACK;
}
