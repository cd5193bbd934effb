import { isTactical, type Npc } from "../core/entity.ts";
import { ENEMIES, FOLLOWERS } from "../core/neighbours.ts";
import type { World } from "../core/world.ts";
import { moveNpcs } from "../movement/separation.ts";
import { countTelegraphs } from "./density-cap.ts";
import { stepFlatBrain } from "./flat/brain.ts";
import { sweepQuarries } from "./hunting/quarries.ts";
import { prepareTacticalBrains, stepTacticalBrain } from "./tactical/brain.ts";

/** Brains decide, in the order of their lists. Then all bodies move, so that none gains by stepping first. */
export function advanceAi(world: World): void {
  countTelegraphs(world);
  sweepQuarries(world);
  prepareTacticalBrains(world);
  stepBrains(world, world.awakeEnemies);
  stepBrains(world, world.followers);
  moveNpcs(world, world.awakeEnemies, ENEMIES);
  moveNpcs(world, world.followers, FOLLOWERS);
}

function stepBrains(world: World, npcs: readonly Npc[]): void {
  for (let i = 0; i < npcs.length; i++) step(world, npcs[i] as Npc);
}

function step(world: World, npc: Npc): void {
  npc.velocity.x = 0;
  npc.velocity.y = 0;
  if (!npc.area.open) return;
  if (isTactical(npc)) stepTacticalBrain(world, npc);
  else stepFlatBrain(world, npc);
}
