import type { AiMode } from "../../core/ai-control.ts";
import { type Decision, NO_SLOT, type Route } from "../../core/blackboard.ts";
import type { LodTier } from "../../core/definitions/brain.ts";
import { brainOf, isTactical, type Npc } from "../../core/entity.ts";
import { type EntityId, NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { TICK_HZ, TICK_SECS } from "../../math/time.ts";
import { type Point, point } from "../../math/vector.ts";
import { intervalOf } from "../lod.ts";
import { type Progress, progressOf } from "./path-following.ts";

/** What an inspector shows of an NPC. */
export interface NpcDescription {
  mode: AiMode;
  target: EntityId | null;
  /** `null` for a flat brain. */
  tactical: {
    tier: LodTier;
    /** At that tier. */
    updatesPerSec: number;
    updatedTick: number;
    /** The last combat decision, while it has a target. */
    decision: Decision | null;
    /** Highest first, as of this tick. */
    threats: { id: EntityId; points: number }[];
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
export function describeNpc(world: World, npc: Npc): NpcDescription {
  const common = { mode: npc.ai.mode, target: npc.ai.target === NOBODY ? null : npc.ai.target };
  if (!isTactical(npc)) return { ...common, tactical: null };
  const { blackboard } = npc;
  const { route } = blackboard;
  const brain = brainOf(npc);
  const decay = (world.tick - blackboard.decayedTick) * TICK_SECS * brain.threat.aggressionDecayRate;
  const hasPath = route.result === "complete" || route.result === "partial";
  const ahead = hasPath ? [...route.corners.slice(route.next), route.end] : [];
  return {
    ...common,
    tactical: {
      tier: blackboard.tier,
      updatesPerSec: TICK_HZ / (brain.ticksPerAiTick * intervalOf(world, brain.lod, blackboard.tier)),
      updatedTick: blackboard.thoughtTick,
      decision: common.target === null ? null : blackboard.decision,
      threats: blackboard.threats
        .map(({ id, points }) => ({ id, points: Math.max(0, points - decay) }))
        .sort((a, b) => b.points - a.points),
      path: {
        result: route.result,
        progress: progressOf(world, npc, brain),
        points: ahead.map(({ x, y }) => point(x, y)),
      },
      slot: blackboard.slot === NO_SLOT ? null : blackboard.slot,
      // The blackboard of a dead NPC keeps the place at which its tree stopped.
      treeNode: npc.phase === "dead" ? null : (brain.tree?.[blackboard.tree.running]?.id ?? null),
      bossPhase: brain.boss?.phases[blackboard.bossPhase]?.id ?? null,
      pack: blackboard.pack && { id: blackboard.pack.id, role: blackboard.pack.role },
    },
  };
}
