// A tactical brain that hunts. The flow field gives it its target and brings it near, and then it fights as any other.

import { hasShot } from "../../combat/hit.ts";
import { NO_SLOT } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { type Entity, healthShare, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { isStraightWalk } from "../../map/mover.ts";
import { newGap } from "../../math/vector.ts";
import { hunt, steer } from "../hunting/hunt.ts";
import { measureTo } from "./casting.ts";
import { chooseWard } from "./defender.ts";
import { breakOff } from "./disengage.ts";
import { engage } from "./engagement.ts";
import { mend } from "./healer.ts";
import { stopWalking } from "./route.ts";
import { touchThreat } from "./threat.ts";

/** Its fight begins this far beyond its reach, which leaves it room to take a slot or to flank. */
const APPROACH = 4;

const gap = newGap();

/** Runs on every tick on which it is free to move, so that its tier has no say in whom it hunts. */
export function trackQuarry(world: World, npc: TacticalNpc, brain: Brain): Entity | undefined {
  const target = hunt(world, npc);
  if ((target?.id ?? NOBODY) === npc.ai.target) return target;
  if (!target) {
    breakOff(world, npc);
    return undefined;
  }
  touchThreat(world, npc.blackboard, target.id);
  chooseWard(world, npc, brain);
  engage(world, npc, target);
  npc.blackboard.alert = true;
  return target;
}

/** Leaves the walking to the field until the next update, unless the target is near enough to fight. */
export function closeIn(world: World, npc: TacticalNpc, brain: Brain, target: Entity): boolean {
  const isFleeing = healthShare(npc) <= brain.fleeThreshold;
  if (npc.ai.mode !== "aggro" || isFleeing || isAtHand(world, npc, brain, target)) return false;
  if (mend(world, npc, brain, target)) return true;
  stopWalking(npc);
  npc.blackboard.decision = "close";
  npc.blackboard.slot = NO_SLOT;
  npc.ai.spacing = 1;
  return true;
}

function isAtHand(world: World, npc: TacticalNpc, { attack }: Brain, target: Entity): boolean {
  const reach = Math.max(npc.type.reach, attack.preferredDistance);
  measureTo(gap, world, npc, target);
  if (gap.length <= reach && hasShot(world, npc, target)) return true;
  return gap.length <= reach + APPROACH && isStraightWalk(npc.area.terrain, npc, target);
}

/** False unless its last update left it closing in. */
export function followField(npc: TacticalNpc, target: Entity): boolean {
  if (npc.ai.spacing !== 1) return false;
  steer(npc, target);
  return true;
}
