// All that a tactical brain remembers. Every timer is a tick, so none depends on how often the brain thinks.

import { type Point, point } from "../math/vector.ts";
import type { Branch, LodTier, PackRole } from "./definitions/brain.ts";
import { type EntityId, NOBODY } from "./ids.ts";

export const NO_SLOT = -1;
export const NO_BRANCH = -1;

export const DECISIONS = ["flee", "emergencyRetreat", "backAway", "attack", "close", "hold"] as const;
export type Decision = (typeof DECISIONS)[number];

export const PATH_RESULTS = ["complete", "partial", "failed", "throttled"] as const;
export type PathResult = (typeof PATH_RESULTS)[number];

export interface Blackboard {
  /** The stamp of the brain that `rotationAt`, `bossPhase`, `mechanicTicks` and `tree` index into. */
  stamp: string;
  /** The state of its own random stream. */
  random: number;
  tier: LodTier;
  /** Something has happened to it, so it thinks on its next AI tick whatever its tier. */
  alert: boolean;
  thoughtTick: number;

  threats: Threat[];
  /** When the threats last decayed. */
  decayedTick: number;
  /** A target that it may not choose against: a taunter, or what its master told it to attack. */
  forced: EntityId;
  forcedUntilTick: number;
  /** Those whom it could not reach, foe or ally, and where each stood. */
  shunned: (Point & { id: EntityId })[];
  /** 0 while its target can be reached. */
  unreachableSinceTick: number;
  /** When it next looks for foes, and when for a better target. */
  sweepTick: number;
  retargetTick: number;

  route: Route;
  /** Where it has been told to go, until its next step takes that up. */
  order: Point | null;
  /** It was sent to its post, and does not stroll from it. */
  posted: boolean;
  manoeuvreEndsTick: number;
  /** The way round that it orbits. */
  spin: 1 | -1;

  decision: Decision;
  /** Its attack slot. */
  slot: number;
  rotationAt: number;
  /** It has cast, and has yet to roll for a manoeuvre. */
  varietyDue: boolean;
  /** Until then it does not back away, having just found that it cannot. */
  corneredUntilTick: number;
  /** When it next looks for an ally to help, and when it next tries to flank. */
  mendTick: number;
  flankTick: number;
  /** Until then it holds its first attack, to reach its place in the pack. 0 before it has come in range. */
  placedTick: number;
  /** The ally that it shields. */
  ward: EntityId;

  pack: PackMembership | null;
  bossPhase: number;
  bossPhaseEntered: boolean;
  /** When each timed mechanic is due, or 0 while its clock is stopped. */
  mechanicTicks: number[];
  tree: TreeState;
}

export interface Threat {
  id: EntityId;
  points: number;
  /** When this foe was last seen or felt. */
  tick: number;
}

interface PackMembership {
  /** A key of `rules.packs`. */
  id: string;
  role: PackRole;
  /** Tanks first. The first that stands is the leader. */
  members: EntityId[];
}

interface TreeState {
  runs: number;
  /** The leaf that the last run left running. */
  running: number;
  /** By node: the run that last left it running, its place among its children, and its timer. */
  runningIn: number[];
  cursors: number[];
  timers: number[];
}

export interface Route {
  /** Of the path in hand. A partial one ends as near to its goal as a body can get. */
  result: "none" | Exclude<PathResult, "throttled">;
  /** What the path in hand was asked for. */
  goal: Point;
  /** The corners still to round are those from `next` on. After them comes `end`. */
  corners: Point[];
  next: number;
  end: Point;
  /** The body has been pushed, so the path must be checked before it is trusted again. */
  stale: boolean;
  speed: number;
  /** It stops this far short of the end. */
  closeEnough: number;

  /** The latest goal asked for. */
  wanted: Point;
  /** When it joined the queue for a search, or 0. */
  waitingSinceTick: number;
  /** When it may next search. */
  searchTick: number;
  /** The search that it awaits has proved too long for one tick. It is under way, or else waits its turn to be. */
  isLong: boolean;
  search: LongSearch | null;

  /** Where it last made progress, and how often it has tried to get free since. */
  anchor: Point;
  recoveries: number;
}

/** All that it takes to bring a search back to where it paused. */
export interface LongSearch {
  from: Point;
  goal: Point;
  /** The places, among its area's doors, of those that were shut when it began. */
  shutDoors: number[];
  work: number;
}

export function newBlackboard(): Blackboard {
  return {
    stamp: "",
    random: 0,
    tier: "dormant",
    alert: false,
    thoughtTick: 0,
    threats: [],
    decayedTick: 0,
    forced: NOBODY,
    forcedUntilTick: 0,
    shunned: [],
    unreachableSinceTick: 0,
    sweepTick: 0,
    retargetTick: 0,
    route: newRoute(),
    order: null,
    posted: false,
    manoeuvreEndsTick: 0,
    spin: 1,
    decision: "close",
    slot: NO_SLOT,
    rotationAt: 0,
    varietyDue: false,
    corneredUntilTick: 0,
    mendTick: 0,
    flankTick: 0,
    placedTick: 0,
    ward: NOBODY,
    pack: null,
    bossPhase: 0,
    bossPhaseEntered: false,
    mechanicTicks: [],
    tree: newTreeState([]),
  };
}

export function newTreeState(tree: readonly Branch[] = []): TreeState {
  const zeros = (): number[] => tree.map(() => 0);
  // Runs count from 2, so that a 0 never passes for the run before.
  return { runs: 1, running: NO_BRANCH, runningIn: zeros(), cursors: zeros(), timers: zeros() };
}

function newRoute(): Route {
  return {
    result: "none",
    goal: point(),
    corners: [],
    next: 0,
    end: point(),
    stale: false,
    speed: 0,
    closeEnough: 0,
    wanted: point(),
    waitingSinceTick: 0,
    searchTick: 0,
    isLong: false,
    search: null,
    anchor: point(),
    recoveries: 0,
  };
}

/** Few enough that every engine keeps the state as a small integer. */
export const RANDOM_STATES = 1 << 30;

/** The next number in [0, 1) of an entity's own stream: a counter, scrambled. */
export function roll(stream: { random: number }): number {
  stream.random = (stream.random + 0x278dde6d) % RANDOM_STATES;
  let bits = Math.imul(stream.random ^ (stream.random >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) & (RANDOM_STATES - 1)) / RANDOM_STATES;
}
