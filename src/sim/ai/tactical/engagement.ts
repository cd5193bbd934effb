// Into a fight and out of it.

import { isPet } from "../../abilities/sides.ts";
import { cancelCast, leashReset } from "../../combat/boundary.ts";
import type { Brain } from "../../content/tactical/brain.ts";
import { NOBODY } from "../../ids.ts";
import { within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import { playerById, type World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { chooseWard } from "./defender.ts";
import { NO_SLOT, type Npc, resetScripts } from "./mind.ts";
import { rallyPack } from "./news.ts";
import { callOff } from "./pet.ts";
import { stop } from "./route.ts";
import { chooseTarget, currentTarget, leashOf, sweepForFoes } from "./targeting.ts";
import { clearThreats } from "./threat.ts";

/** Whom it is fighting after this update, if anyone. */
export function updateEngagement(world: World, npc: Npc, brain: Brain): Target | undefined {
  const { mind } = npc;
  const fighting = npc.target !== NOBODY;
  if (mind.tier === "far" || mind.tier === "dormant" || (fighting && isLeashed(world, npc, brain))) {
    if (fighting) breakOff(world, npc);
    clearThreats(mind);
    return undefined;
  }
  const reviewing = fighting && (world.tick >= mind.retargetTick || !currentTarget(world, npc));
  const watching = !fighting && mind.tier === "active" && npc.mode !== "return";
  if (world.tick >= mind.sweepTick ? watching || reviewing : reviewing && !currentTarget(world, npc)) {
    if (hunts(world, npc)) sweepForFoes(world, npc, brain);
  }
  const retargetTick = mind.retargetTick;
  const target = chooseTarget(world, npc, brain);
  if (!target) {
    if (fighting) breakOff(world, npc);
    return undefined;
  }
  if (target.id !== npc.target || retargetTick !== mind.retargetTick) chooseWard(world, npc, brain);
  if (target.id !== npc.target) engage(world, npc, target);
  return target;
}

function hunts(world: World, npc: Npc): boolean {
  return !isPet(npc) || playerById(world, npc.owner)?.pet.stance === "aggressive";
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
