// Level of detail (LOD). The further an NPC is from every player, the less often it thinks, and the less it thinks about.

import type { Lod, LodTier } from "../../core/definitions/brain.ts";
import { isFollower, type Npc } from "../../core/entity.ts";
import { ENEMIES, findNear, foesOf, PLAYERS } from "../../core/neighbours.ts";
import { itemAt } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { within } from "../../math/vector.ts";

export function tierOf(world: World, npc: Npc, lod: Lod): LodTier {
  let tier: LodTier = "dormant";
  const reach = Math.ceil(Math.max(lod.activeDistance, lod.nearbyDistance, lod.farDistance));
  const players = findNear(world, npc.area, npc, reach, PLAYERS);
  for (let i = 0; i < players.count; i++) {
    const player = itemAt(players, i);
    if (within(npc, player, lod.activeDistance)) return "active";
    if (within(npc, player, lod.nearbyDistance)) tier = "nearby";
    else if (tier === "dormant" && within(npc, player, lod.farDistance)) tier = "far";
  }
  return facesEnemies(world, npc, lod) ? "active" : tier;
}

/** A fight between two teams of NPCs goes on whether or not a player is there to see it. */
function facesEnemies(world: World, npc: Npc, lod: Lod): boolean {
  const rivals = foesOf(npc) & ENEMIES & world.enemyGroups;
  if (rivals === 0 || isFollower(npc)) return false;
  return findNear(world, npc.area, npc, Math.ceil(lod.activeDistance), rivals).count > 0;
}

/** In AI ticks. */
export function intervalOf(lod: Lod, tier: LodTier): number {
  if (tier === "active") return lod.activeInterval;
  if (tier === "nearby") return lod.nearbyInterval;
  return tier === "far" ? lod.farInterval : lod.dormantInterval;
}
