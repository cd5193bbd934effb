// Level of detail (LOD), for both brains. The further an NPC is from every player, and the more enemies are awake, the
// less often it thinks. A tactical brain also thinks about less.

import type { Lod, LodTier } from "../core/definitions/brain.ts";
import { isFollower, type Npc } from "../core/entity.ts";
import { ENEMIES, findNear, foesOf, PLAYERS } from "../core/neighbours.ts";
import { itemAt } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { within } from "../math/vector.ts";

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

/** No crowd stretches an interval more than this. */
const MOST_STRETCH = 8;

/** In AI ticks, which for a flat brain are ticks. A crowd never slows those that are close enough to fight. */
export function intervalOf(world: World, lod: Lod, tier: LodTier): number {
  if (tier === "active") return lod.activeInterval;
  const crowds = lod.crowd ? Math.ceil(world.awakeEnemies.length / lod.crowd) : 1;
  return intervalBeyondActive(lod, tier) * Math.max(1, Math.min(MOST_STRETCH, crowds));
}

function intervalBeyondActive(lod: Lod, tier: LodTier): number {
  if (tier === "nearby") return lod.nearbyInterval;
  return tier === "far" ? lod.farInterval : lod.dormantInterval;
}
