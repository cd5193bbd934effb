// All that a tactical brain remembers, as plain data. Every timer is a tick, so none depends on how often it thinks.

import type { Brain } from "../../../content/tactical/brain.ts";
import type { BossContent, PackRole } from "../../../content/tactical/schema/encounter.ts";
import { healthShare } from "../../abilities/sides.ts";
import type { Enemy } from "../../enemy.ts";
import { type ActorId, NOBODY } from "../../ids.ts";
import { randomFrom } from "../../math/random.ts";
import type { Point } from "../../math/vector.ts";
import { typeOf, type World } from "../../world.ts";
import type { Move } from "./decision.ts";
import type { Tier } from "./detail.ts";
import { newRoute, type Route } from "./route.ts";

export const NO_SLOT = -1;
export const NO_NODE = -1;

export type Npc = Enemy & { mind: Mind };

export interface Mind {
  /** The stamp of the brain that `readyTicks`, `rotationAt`, `phase`, `mechanicTicks` and `tree` index into. */
  stamp: string;
  random: number;
  tier: Tier;
  /** It has news, and thinks on its next AI tick whatever its tier. */
  alert: boolean;
  thoughtTick: number;

  threats: Threat[];
  /** When the threats were last drained. */
  decayedTick: number;
  /** A taunter, or what a pet was told to attack. */
  forced: ActorId;
  forcedUntilTick: number;
  /** Foes that it could not reach, and where each stood. */
  shunned: (Point & { id: ActorId })[];
  /** 0 while its target can be reached. */
  unreachableSinceTick: number;
  sweepTick: number;
  retargetTick: number;

  route: Route;
  /** Where it has been told to go, until its next step takes that up. */
  order: Point | null;
  /** It was sent to its post, and does not stroll from it. */
  posted: boolean;
  /** The end of a manoeuvre, or of a pause between walks. */
  modeEndsTick: number;
  /** The way round that it orbits. */
  spin: 1 | -1;

  move: Move;
  slot: number;
  castTick: number;
  /** By ability. */
  readyTicks: number[];
  rotationAt: number;
  varietyDue: boolean;
  /** Until then it does not back away, having just found that it cannot. */
  corneredUntilTick: number;
  mendTick: number;
  flankTick: number;
  /** Until then it holds its opening blow for its place in the pack. 0 before it has come in range. */
  placedTick: number;
  ward: ActorId;

  pack: Membership | null;
  phase: number;
  phaseEntered: boolean;
  /** When each timed mechanic is due, or 0 while its clock is stopped. */
  mechanicTicks: number[];
  tree: TreeState;
}

export interface Threat {
  id: ActorId;
  points: number;
  /** The last news of this foe. */
  tick: number;
}

interface Membership {
  /** A key of `rules.packs`. */
  id: string;
  role: PackRole;
  /** Tanks first. The first that stands is the leader. */
  members: ActorId[];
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

export function isTactical(enemy: Enemy): enemy is Npc {
  return enemy.mind !== null;
}

export function brainOf(world: World, npc: Npc): Brain {
  return typeOf(world, npc).brains[npc.mind.phase] as Brain;
}

/** Gives an enemy the mind that its type calls for. One that it has is kept, and so is its fight. */
export function fitMind(world: World, enemy: Enemy): void {
  const [brain] = typeOf(world, enemy).brains;
  if (brain?.stamp === enemy.mind?.stamp) return;
  if (brain && isTactical(enemy)) {
    refitScripts(world, enemy, brain);
    return;
  }
  enemy.mind = brain ? newMind(world, enemy, brain) : null;
  if (enemy.phase !== "dead") enemy.mode = brain ? "idle" : "return";
  enemy.target = NOBODY;
  if (isTactical(enemy)) resetScripts(world, enemy);
}

/** Its abilities or scripts have changed. A boss goes on in the phase of its health, without entering it again. */
function refitScripts(world: World, npc: Npc, { stamp, boss }: Brain): void {
  const { mind } = npc;
  const entered = mind.phaseEntered;
  mind.stamp = stamp;
  resetScripts(world, npc);
  if (!boss || !entered) return;
  mind.phase = phaseReached(world, npc, boss);
  mind.phaseEntered = true;
  mind.tree = newTreeState(brainOf(world, npc));
}

/** The last phase that a boss's health has reached. Healing never takes it back. */
export function phaseReached(world: World, npc: Npc, { phases }: BossContent): number {
  let reached = npc.mind.phase;
  while ((phases[reached + 1]?.health ?? -1) >= healthShare(world, npc)) reached++;
  return reached;
}

/** Cooldowns, the rotation, the boss's script and the tree all start over. */
export function resetScripts(world: World, npc: Npc): void {
  const { mind } = npc;
  mind.phase = 0;
  mind.phaseEntered = false;
  mind.rotationAt = 0;
  mind.readyTicks = typeOf(world, npc).attacks.map(() => 0);
  mind.mechanicTicks = brainOf(world, npc).boss?.mechanics.map(() => 0) ?? [];
  mind.tree = newTreeState(brainOf(world, npc));
}

export function newTreeState({ tree = [] }: Brain): TreeState {
  const zeros = (): number[] => tree.map(() => 0);
  // Runs count from 2, so that a 0 never passes for the run before.
  return { runs: 1, running: NO_NODE, runningIn: zeros(), cursors: zeros(), timers: zeros() };
}

function newMind(world: World, enemy: Enemy, brain: Brain): Mind {
  const stream = randomFrom(world.record.seed, world.lands[enemy.dock]?.cycle ?? 0, enemy.id, "mind");
  return {
    stamp: brain.stamp,
    random: Math.floor(stream() * RANDOM_STATES),
    tier: "dormant",
    alert: false,
    thoughtTick: 0,
    threats: [],
    decayedTick: world.tick,
    forced: NOBODY,
    forcedUntilTick: 0,
    shunned: [],
    unreachableSinceTick: 0,
    sweepTick: 0,
    retargetTick: 0,
    route: newRoute(),
    order: null,
    posted: false,
    modeEndsTick: 0,
    spin: 1,
    move: "close",
    slot: NO_SLOT,
    castTick: 0,
    readyTicks: [],
    rotationAt: 0,
    varietyDue: false,
    corneredUntilTick: 0,
    mendTick: 0,
    flankTick: 0,
    placedTick: 0,
    ward: NOBODY,
    pack: null,
    phase: 0,
    phaseEntered: false,
    mechanicTicks: [],
    tree: newTreeState(brain),
  };
}

/** Few enough that every engine keeps the state as a small integer. */
const RANDOM_STATES = 1 << 30;

/** The next number in [0, 1) of the NPC's own stream: a counter, scrambled. */
export function roll(mind: Mind): number {
  mind.random = (mind.random + 0x278dde6d) % RANDOM_STATES;
  let bits = Math.imul(mind.random ^ (mind.random >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) & (RANDOM_STATES - 1)) / RANDOM_STATES;
}
