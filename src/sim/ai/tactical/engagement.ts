// Into a fight and out of it.

import type { Brain } from "../../../content/tactical/brain.ts";
import { isPet } from "../../abilities/sides.ts";
import { cancelCast, leashReset } from "../../combat/boundary.ts";
import { NOBODY } from "../../ids.ts";
import { within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { chooseWard } from "./defender.ts";
import { NO_SLOT, type Npc, resetScripts } from "./mind.ts";
import { rallyPack } from "./news.ts";
import { callOff, ownerOf } from "./pet.ts";
import { stop } from "./route.ts";
import { chooseTarget, currentTarget, leashOf, sweepForFoes } from "./targeting.ts";
import { clearThreats } from "./threat.ts";

/** Settles whom it is fighting, if anyone. */
export function updateEngagement(world: World, npc: Npc, brain: Brain): void {
  const { mind } = npc;
  const fighting = npc.target !== NOBODY;
  if (mind.tier === "far" || mind.tier === "dormant" || (fighting && isLeashed(world, npc, brain))) {
    if (fighting) breakOff(world, npc);
    clearThreats(mind);
    return;
  }
  if (looksAround(world, npc)) sweepForFoes(world, npc, brain);
  const retargetTick = mind.retargetTick;
  const target = chooseTarget(world, npc, brain);
  if (!target) {
    if (fighting) breakOff(world, npc);
    return;
  }
  if (target.id !== npc.target || retargetTick !== mind.retargetTick) chooseWard(world, npc, brain);
  if (target.id !== npc.target) engage(world, npc, target);
}

/** At once when it has lost its target; otherwise on its timers, and out of combat only while active. */
function looksAround(world: World, npc: Npc): boolean {
  const { mind } = npc;
  if (isPet(npc) && ownerOf(world, npc).pet.stance !== "aggressive") return false;
  if (npc.target !== NOBODY) return !currentTarget(world, npc) || world.tick >= mind.retargetTick;
  return mind.tier === "active" && npc.mode !== "return" && world.tick >= mind.sweepTick;
}

/** As for a flat brain, recent hits hold a guard's leash off. Nothing holds off a pet's. */
function isLeashed(world: World, npc: Npc, brain: Brain): boolean {
  if (!isPet(npc) && world.tick - npc.lastHitTick <= world.rules.ticks.leashHold) return false;
  return !within(npc, npc.post, leashOf(npc, brain));
}

function engage(world: World, npc: Npc, target: Target): void {
  const { mind } = npc;
  const fresh = npc.target === NOBODY;
  setMode(world, npc, "aggro", target.id);
  stop(npc);
  mind.slot = NO_SLOT;
  mind.move = "close";
  mind.unreachableSinceTick = 0;
  mind.flankTick = 0;
  mind.placedTick = 0;
  if (fresh) rallyPack(world, npc, target.id);
}

/** Forgets the fight, but for its wounds. */
export function leaveFight(world: World, npc: Npc): void {
  const { mind } = npc;
  if (npc.phase === "telegraph") cancelCast(world, npc);
  clearThreats(mind);
  stop(npc);
  mind.slot = NO_SLOT;
  mind.ward = NOBODY;
  mind.varietyDue = false;
}

/** A guard heals, starts its scripts over and walks back. A pet just goes back to its owner. */
export function breakOff(world: World, npc: Npc): void {
  if (isPet(npc)) {
    callOff(world, npc);
    return;
  }
  leaveFight(world, npc);
  leashReset(world, npc);
  resetScripts(world, npc);
  setMode(world, npc, "return", NOBODY);
}
