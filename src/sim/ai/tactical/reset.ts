// Giving an NPC the blackboard that its type calls for, and starting its scripts over.

import { type Blackboard, newBlackboard, newTreeState, RANDOM_STATES } from "../../core/blackboard.ts";
import type { Boss, Brain } from "../../core/definitions/brain.ts";
import { brainOf, healthShare, isTactical, type Npc, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { randomFrom } from "../../math/random.ts";
import { restingMode } from "../mode.ts";
import { resetProgress } from "../stuck.ts";

/** One that it has already is kept, and so is its fight. A flat brain has none. */
export function fitBlackboard(world: World, npc: Npc): void {
  const [brain] = npc.type.brains;
  if (brain?.stamp === npc.blackboard?.stamp) return;
  if (brain && isTactical(npc)) {
    refitScripts(npc, brain);
    return;
  }
  npc.blackboard = brain ? seededBlackboard(world, npc, brain) : null;
  if (npc.phase !== "dead") npc.ai.mode = brain || npc.type.hunts ? restingMode(npc) : "return";
  npc.ai.target = NOBODY;
  resetProgress(npc);
  if (isTactical(npc)) resetScripts(npc);
}

function seededBlackboard(world: World, npc: Npc, { stamp }: Brain): Blackboard {
  const blackboard = newBlackboard();
  blackboard.stamp = stamp;
  // The last part only names the stream. To change it would change every roll, and so every stored replay.
  blackboard.random = Math.floor(
    randomFrom(world.record.seed, npc.area.seed, npc.id, "mind")() * RANDOM_STATES,
  );
  blackboard.decayedTick = world.tick;
  return blackboard;
}

/** Its abilities or scripts have changed. A boss goes on in the phase of its health, without entering it again. */
function refitScripts(npc: TacticalNpc, { stamp, boss }: Brain): void {
  const { blackboard } = npc;
  const entered = blackboard.bossPhaseEntered;
  blackboard.stamp = stamp;
  resetScripts(npc);
  if (!boss || !entered) return;
  blackboard.bossPhase = bossPhaseReached(npc, boss);
  blackboard.bossPhaseEntered = true;
  blackboard.tree = newTreeState(brainOf(npc).tree);
}

/** The last phase that a boss's health has reached. Healing never takes it back. */
export function bossPhaseReached(npc: TacticalNpc, { phases }: Boss): number {
  let reached = npc.blackboard.bossPhase;
  while ((phases[reached + 1]?.health ?? -1) >= healthShare(npc)) reached++;
  return reached;
}

/** Cooldowns, the rotation, the boss's script and the tree all start over. */
export function resetScripts(npc: TacticalNpc): void {
  const { blackboard } = npc;
  npc.readyTicks = npc.type.abilities.map(() => 0);
  blackboard.bossPhase = 0;
  blackboard.bossPhaseEntered = false;
  blackboard.rotationAt = 0;
  blackboard.mechanicTicks = brainOf(npc).boss?.mechanics.map(() => 0) ?? [];
  blackboard.tree = newTreeState(brainOf(npc).tree);
}
