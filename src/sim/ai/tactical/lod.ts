// Level of detail (LOD). The further an NPC is from every player, the less often it thinks, and the less it thinks about.

import type { Lod, LodTier } from "../../core/definitions/brain.ts";
import type { Npc } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { within } from "../../math/vector.ts";

export function tierOf(world: World, npc: Npc, lod: Lod): LodTier {
  let tier: LodTier = "dormant";
  for (const player of world.players) {
    if (player.area !== npc.area || player.client.presence === "absent") continue;
    if (within(npc, player, lod.activeDistance)) return "active";
    if (within(npc, player, lod.nearbyDistance)) tier = "nearby";
    else if (tier === "dormant" && within(npc, player, lod.farDistance)) tier = "far";
  }
  return tier;
}

/** In AI ticks. */
export function intervalOf(lod: Lod, tier: LodTier): number {
  if (tier === "active") return lod.activeInterval;
  if (tier === "nearby") return lod.nearbyInterval;
  return tier === "far" ? lod.farInterval : lod.dormantInterval;
}
