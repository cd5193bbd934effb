import type { Enemy, EnemyMode } from "../../enemy.ts";
import { type ActorId, NOBODY } from "../../ids.ts";
import { TICK_HZ, TICK_SECS } from "../../math/time.ts";
import { type Point, point } from "../../math/vector.ts";
import type { World } from "../../world.ts";
import type { Move } from "./decision.ts";
import { intervalOf, type Tier } from "./detail.ts";
import { brainOf, isTactical, NO_SLOT } from "./mind.ts";
import type { Route } from "./route.ts";
import { type Progress, progressOf } from "./walking.ts";

/** What an inspector shows of an enemy or a pet. */
export interface NpcDescription {
  mode: EnemyMode;
  target: ActorId | null;
  /** `null` for a flat brain. */
  tactical: {
    tier: Tier;
    /** At that tier. */
    updatesPerSec: number;
    updatedTick: number;
    /** The last combat decision, while it has a target. */
    decision: Move | null;
    /** Highest first, as of this tick. */
    threats: { id: ActorId; points: number }[];
    /** `points` are what it has still to walk. */
    path: { result: Route["result"]; progress: Progress; points: Point[] };
    slot: number | null;
    /** The id of the leaf that its tree has running. */
    treeNode: string | null;
    bossPhase: string | null;
    pack: { id: string; role: string } | null;
  } | null;
}

/** Pure, and shares nothing with the world. */
export function describeNpc(world: World, npc: Enemy): NpcDescription {
  const common = { mode: npc.mode, target: npc.target === NOBODY ? null : npc.target };
  if (!isTactical(npc)) return { ...common, tactical: null };
  const { mind } = npc;
  const { route } = mind;
  const brain = brainOf(world, npc);
  const drained = (world.tick - mind.decayedTick) * TICK_SECS * brain.threat.aggressionDecayRate;
  const hasPath = route.result === "complete" || route.result === "partial";
  const ahead = hasPath ? [...route.corners.slice(route.next), route.end] : [];
  return {
    ...common,
    tactical: {
      tier: mind.tier,
      updatesPerSec: TICK_HZ / (brain.ticksPerAiTick * intervalOf(brain.lod, mind.tier)),
      updatedTick: mind.thoughtTick,
      decision: common.target === null ? null : mind.move,
      threats: mind.threats
        .map(({ id, points }) => ({ id, points: Math.max(0, points - drained) }))
        .sort((a, b) => b.points - a.points),
      path: {
        result: route.result,
        progress: progressOf(world, npc, brain),
        points: ahead.map(({ x, y }) => point(x, y)),
      },
      slot: mind.slot === NO_SLOT ? null : mind.slot,
      // The mind of a dead NPC keeps the place at which its tree stopped.
      treeNode: npc.phase === "dead" ? null : (brain.tree?.[mind.tree.running]?.id ?? null),
      bossPhase: brain.boss?.phases[mind.phase]?.id ?? null,
      pack: mind.pack && { id: mind.pack.id, role: mind.pack.role },
    },
  };
}
