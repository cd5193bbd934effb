import type { Npc } from "../core/entity.ts";
import { regroup } from "../core/neighbours.ts";
import type { World } from "../core/world.ts";
import { slide } from "../movement/knockback.ts";
import { aimAfterSlide } from "./aiming.ts";
import { announcePlayerStates } from "./announce.ts";
import { castAutomatically } from "./auto-casts.ts";
import { advanceFallen } from "./downed.ts";
import { healInArea } from "./health.ts";
import { advanceNpcCast } from "./npc-casts.ts";
import { stepPlayerPhases } from "./phases.ts";
import { advancePlayerCast } from "./player-casts.ts";
import { advancePresence } from "./presence.ts";
import { advanceRevive } from "./revive.ts";

/** Everything in combat that time alone brings about. Casts that land queue their actions. */
export function advanceCombat(world: World): void {
  for (const player of world.players) {
    advancePresence(world, player);
    stepPlayerPhases(player, world.tick);
    advanceFallen(world, player);
    regroup(world, player);
  }
  for (const player of world.players) {
    advancePlayerCast(world, player);
    castAutomatically(world, player);
  }
  const { awakeEnemies } = world;
  for (let i = 0; i < awakeEnemies.length; i++) advanceNpc(world, awakeEnemies[i] as Npc);
  for (const follower of world.followers) advanceNpc(world, follower);
  for (const player of world.players) {
    advanceRevive(world, player);
    healInArea(player);
  }
  announcePlayerStates(world);
}

function advanceNpc(world: World, npc: Npc): void {
  if (!npc.area.open) return;
  if (slide(world, npc)) aimAfterSlide(world, npc);
  advanceNpcCast(world, npc);
}
