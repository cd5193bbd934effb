// What a game's rules can tell an enemy to do, whichever brain it has.

import { freeze } from "../combat/death.ts";
import { isTactical, type Npc } from "../core/entity.ts";
import { NOBODY } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { copyPoint, type Point } from "../math/vector.ts";
import { thinkAtOnce } from "./flat/thinking.ts";
import { restingMode, setMode } from "./mode.ts";
import { resetProgress } from "./stuck.ts";
import { orderMove } from "./tactical/at-rest.ts";
import { leaveFight } from "./tactical/disengage.ts";

/** It leaves its fight, and takes that point for its post. A flat brain walks there in a straight line. */
export function sendTo(world: World, npc: Npc, to: Point): void {
  if (isTactical(npc)) {
    orderMove(npc, to);
    return;
  }
  takePost(npc, to);
  setMode(world, npc, "return", NOBODY);
}

/** Call it when an enemy has been teleported. What it had begun comes to nothing, and it guards where it stands. */
export function startAfresh(world: World, npc: Npc): void {
  freeze(world, npc);
  takePost(npc, npc);
  if (isTactical(npc)) {
    leaveFight(world, npc);
    npc.blackboard.order = null;
  }
  if (npc.phase !== "dead") setMode(world, npc, restingMode(npc), NOBODY);
}

function takePost(npc: Npc, at: Point): void {
  copyPoint(npc.ai.post, at);
  npc.ai.patrol = [];
  npc.ai.patrolIndex = 0;
  npc.ai.provokedBy = NOBODY;
  npc.ai.taunter = NOBODY;
  npc.ai.planTick = 0;
  thinkAtOnce(npc);
  resetProgress(npc);
}
