import { disperse, gather } from "../ai/crowd.ts";
import type { Enemy } from "../enemy.ts";
import { isStanding } from "../player.ts";
import { add } from "../pool.ts";
import { advancePresence } from "../presence.ts";
import { isInPlay, type World } from "../world.ts";
import { advanceEnemyPhase } from "./enemy-phases.ts";
import { slideFromKnockback } from "./knockback.ts";
import { advanceLife, announceStates, healAtHome } from "./life.ts";
import { advanceRevive } from "./revive.ts";
import { advanceVerbs } from "./verbs.ts";

/** Everything in combat that time alone brings about. */
export function advanceCombat(world: World): void {
  world.targets.count = 0;
  for (const player of world.players) {
    advancePresence(world, player);
    advanceVerbs(player, world.tick, world.rules.verbs);
    advanceLife(world, player);
    if (isStanding(player)) add(world.targets, player);
  }
  for (const pet of world.pets) if (pet.hp > 0) add(world.targets, pet);
  gather(world, world.enemies);
  for (const enemy of world.enemies) advanceNpc(world, enemy);
  for (const pet of world.pets) advanceNpc(world, pet);
  disperse(world, world.enemies);
  for (const player of world.players) {
    advanceRevive(world, player);
    healAtHome(world, player);
  }
  announceStates(world);
}

function advanceNpc(world: World, npc: Enemy): void {
  if (!isInPlay(world, npc.dock)) return;
  slideFromKnockback(world, npc);
  advanceEnemyPhase(world, npc);
}
