// When a flat brain thinks, in a game that gives it a level of detail. In between, its body goes on as it was going.

import type { Lod } from "../../core/definitions/brain.ts";
import type { Npc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { TICK_HZ } from "../../math/time.ts";
import { isAtWaypoint } from "../hunting/hunt.ts";
import { intervalOf, tierOf } from "../lod.ts";

/** It looks at its tier this often, so that nothing sleeps through a player's arrival. */
const TIER_TICKS = 5;
/** A body that walks blind for longer goes far astray, and its brain would take the wait for a lack of progress. */
export const LONGEST_INTERVAL = TICK_HZ;

export function isThoughtDue(world: World, npc: Npc, lod: Lod): boolean {
  const { ai } = npc;
  // Its index staggers it, so that a crowd's thinking is spread evenly over the ticks.
  const beat = world.tick + npc.index;
  if (beat % TIER_TICKS === 0) {
    const was = ai.thinksEvery;
    ai.thinksEvery = Math.min(LONGEST_INTERVAL, intervalOf(world, lod, tierOf(world, npc, lod)));
    if (ai.thinksEvery < was) return true;
  }
  if (beat % ai.thinksEvery === 0 || ai.provokedBy !== NOBODY || npc.phase === "stagger") return true;
  return ai.pace !== 0 && isAtWaypoint(npc);
}

/** Call it after a thought. A flat brain only ever walks along the line that it faces. */
export function notePace({ ai, velocity, facing }: Npc): void {
  // Adding 0 turns the -0 of a body that stands into the 0 that a snapshot would give back.
  ai.pace = velocity.x * facing.x + velocity.y * facing.y + 0;
}

export function coast({ ai, velocity, facing }: Npc): void {
  velocity.x = facing.x * ai.pace;
  velocity.y = facing.y * ai.pace;
}

/** It thinks on every tick, until it next looks at its tier. */
export function thinkAtOnce({ ai }: Npc): void {
  ai.thinksEvery = 1;
}
