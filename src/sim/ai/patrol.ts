// An NPC's round, whichever brain it has: from its post through each point of its patrol, with a rest at each.

import type { Npc } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import type { Point } from "../math/vector.ts";

export function patrolGoal({ ai }: Npc): Point {
  return ai.patrolIndex === 0 ? ai.post : (ai.patrol[ai.patrolIndex - 1] as Point);
}

export function nextPatrolPoint({ ai }: Npc): void {
  ai.patrolIndex = (ai.patrolIndex + 1) % (ai.patrol.length + 1);
}

export function isResting(world: World, { ai }: Npc): boolean {
  return world.tick < ai.restUntilTick;
}
