import type { Enemy } from "../enemy.ts";
import { isInPlay, type World } from "../world.ts";
import { think } from "./flat/brain.ts";
import { countTelegraphs } from "./flat/density-cap.ts";
import { moveCrowd } from "./steering.ts";
import { muster, stepNpc } from "./tactical/brain.ts";
import { isTactical } from "./tactical/mind.ts";

/** Brains decide, in index order; then all bodies move, so that none gains by stepping first. */
export function advanceEnemies(world: World): void {
  countTelegraphs(world);
  muster(world);
  for (const enemy of world.enemies) step(world, enemy);
  for (const pet of world.pets) step(world, pet);
  moveCrowd(world, world.enemies);
  moveCrowd(world, world.pets);
}

function step(world: World, enemy: Enemy): void {
  enemy.velocity.x = 0;
  enemy.velocity.y = 0;
  if (!isInPlay(world, enemy.dock)) return;
  if (isTactical(enemy)) stepNpc(world, enemy);
  else think(world, enemy);
}
