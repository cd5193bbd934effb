import { isInPlay, type World } from "../world.ts";
import { think } from "./flat/brain.ts";
import { countTelegraphs } from "./flat/density-cap.ts";
import { moveEnemies } from "./steering.ts";

/** Brains decide, in index order; then all bodies move, so that none gains by stepping first. */
export function advanceEnemies(world: World): void {
  countTelegraphs(world);
  for (const enemy of world.enemies) {
    enemy.velocity.x = 0;
    enemy.velocity.y = 0;
    if (isInPlay(world, enemy.dock)) think(world, enemy);
  }
  moveEnemies(world);
}
