// The further an NPC is from every player, the less often it thinks, and the less it thinks about.

import type { Lod } from "../../../content/tactical/schema/archetype.ts";
import type { Enemy } from "../../enemy.ts";
import { within } from "../../math/vector.ts";
import type { World } from "../../world.ts";

export type Tier = "active" | "nearby" | "far" | "dormant";

export function tierOf(world: World, npc: Enemy, lod: Lod): Tier {
  let tier: Tier = "dormant";
  for (const player of world.players) {
    if (player.dock !== npc.dock || player.presence === "absent") continue;
    if (within(npc, player, lod.activeDistance)) return "active";
    if (within(npc, player, lod.nearbyDistance)) tier = "nearby";
    else if (tier === "dormant" && within(npc, player, lod.farDistance)) tier = "far";
  }
  return tier;
}

/** In AI ticks. */
export function intervalOf(lod: Lod, tier: Tier): number {
  if (tier === "active") return lod.activeInterval;
  if (tier === "nearby") return lod.nearbyInterval;
  return tier === "far" ? lod.farInterval : lod.dormantInterval;
}
