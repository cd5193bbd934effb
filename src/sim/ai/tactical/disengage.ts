// The ways out of a fight.

import { resetAfterFight } from "../../combat/death.ts";
import { cancelCast } from "../../combat/npc-casts.ts";
import { NO_SLOT } from "../../core/blackboard.ts";
import { masterOf } from "../../core/entities.ts";
import { isFollower, isTactical, type Npc, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { endHunt } from "../hunting/hunt.ts";
import { setMode } from "../mode.ts";
import { resetScripts } from "./reset.ts";
import { stopWalking } from "./route.ts";
import { clearThreats } from "./threat.ts";

/** Forgets the fight, but for its wounds. */
export function leaveFight(world: World, npc: TacticalNpc): void {
  const { blackboard } = npc;
  if (npc.phase === "telegraph") cancelCast(world, npc);
  clearThreats(blackboard);
  stopWalking(npc);
  blackboard.slot = NO_SLOT;
  blackboard.ward = NOBODY;
  blackboard.varietyDue = false;
}

/** An enemy heals, starts its scripts over and walks back. A follower just goes back to its master, and a hunter stays as it is. */
export function breakOff(world: World, npc: TacticalNpc): void {
  if (isFollower(npc)) {
    callOff(world, npc);
    return;
  }
  leaveFight(world, npc);
  if (npc.type.hunts) {
    endHunt(npc);
    setMode(world, npc, "idle", NOBODY);
    return;
  }
  resetAfterFight(world, npc);
  resetScripts(npc);
  setMode(world, npc, "return", NOBODY);
}

/** Ends a follower's fight, and with that an order to attack. */
export function callOff(world: World, follower: Npc): void {
  const { client } = masterOf(world, follower);
  if (client.order === "attack") client.order = "follow";
  if (isTactical(follower)) leaveFight(world, follower);
  setMode(world, follower, client.order, NOBODY);
}
