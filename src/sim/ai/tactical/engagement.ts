// Whether a tactical brain is in a fight, and with whom.

import { NO_SLOT } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { masterOf } from "../../core/entities.ts";
import { type Entity, isFollower, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { isLeashed } from "../leash.ts";
import { setMode } from "../mode.ts";
import { chooseWard } from "./defender.ts";
import { breakOff } from "./disengage.ts";
import { rallyPack } from "./pack.ts";
import { stopWalking } from "./route.ts";
import { chooseTarget, currentTarget, sweepForFoes } from "./targeting.ts";
import { clearThreats, touchThreat } from "./threat.ts";

/** Settles whom it is fighting, if anyone. */
export function updateEngagement(world: World, npc: TacticalNpc, brain: Brain): void {
  const { blackboard } = npc;
  const fighting = npc.ai.target !== NOBODY;
  if (npc.type.hunts) {
    // hunter.ts has chosen its target, which no distance or lapse of time takes out of its table.
    if (fighting) touchThreat(world, blackboard, npc.ai.target);
    return;
  }
  if (
    blackboard.tier === "far" ||
    blackboard.tier === "dormant" ||
    (fighting && isLeashed(world, npc, npc))
  ) {
    if (fighting) breakOff(world, npc);
    clearThreats(blackboard);
    return;
  }
  if (looksAround(world, npc)) sweepForFoes(world, npc, brain);
  const retargetTick = blackboard.retargetTick;
  const target = chooseTarget(world, npc, brain);
  if (!target) {
    if (fighting) breakOff(world, npc);
    return;
  }
  if (target.id !== npc.ai.target || retargetTick !== blackboard.retargetTick) chooseWard(world, npc, brain);
  if (target.id !== npc.ai.target) engage(world, npc, target);
}

/** At once when it has lost its target; otherwise on its timers, and out of combat only while active. */
function looksAround(world: World, npc: TacticalNpc): boolean {
  const { blackboard } = npc;
  if (isFollower(npc) && masterOf(world, npc).client.stance !== "aggressive") return false;
  if (npc.ai.target !== NOBODY) return !currentTarget(world, npc) || world.tick >= blackboard.retargetTick;
  return blackboard.tier === "active" && npc.ai.mode !== "return" && world.tick >= blackboard.sweepTick;
}

export function engage(world: World, npc: TacticalNpc, target: Entity): void {
  const { blackboard } = npc;
  const fresh = npc.ai.target === NOBODY;
  setMode(world, npc, "aggro", target.id);
  stopWalking(npc);
  blackboard.slot = NO_SLOT;
  blackboard.decision = "close";
  blackboard.unreachableSinceTick = 0;
  blackboard.flankTick = 0;
  blackboard.placedTick = 0;
  if (fresh) rallyPack(world, npc, target.id);
}
