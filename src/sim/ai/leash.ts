// The leash ends a fight that has strayed too far from an NPC's post, whichever brain it has.

import { isFollower, type Npc } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { type Point, within } from "../math/vector.ts";
import { sensesOf } from "./perception.ts";

/**
 * `fightAt` is what is measured: a flat brain's target, or a tactical brain's own body. Recent damage holds an
 * enemy's leash off, or a fight that drifts past it would heal the enemy between two hits. Nothing holds off a
 * follower's.
 */
export function isLeashed(world: World, npc: Npc, fightAt: Point): boolean {
  if (!isFollower(npc) && wasJustHurt(world, npc)) return false;
  return !within(npc.ai.post, fightAt, sensesOf(world, npc).leash);
}

export function wasJustHurt(world: World, npc: Npc): boolean {
  return world.tick - npc.lastHurtTick <= world.rules.ticks.leashHold;
}
