import { flushSummons } from "../abilities/summons.ts";
import { fitMind } from "../ai/tactical/mind.ts";
import { formPack } from "../ai/tactical/pack.ts";
import { type Enemy, type EnemySpawn, newEnemy } from "../enemy.ts";
import { point } from "../math/vector.ts";
import { sweep } from "../movement/mover.ts";
import { siteAt, terrainAt, type World } from "../world.ts";
import { composeGuards, type Guard } from "./composition.ts";

/** Enemy rows come and go only here, at the end of a tick, so no step sees the list change under it. */
export function flushSpawns(world: World): void {
  for (let i = world.enemies.length - 1; i >= 0; i--) {
    const enemy = world.enemies[i] as Enemy;
    if (enemy.phase !== "dead" || world.tick < enemy.phaseEndsTick) continue;
    world.enemies.splice(i, 1);
    world.npcs.delete(enemy.id);
  }
  flushSummons(world);
  for (const land of world.lands) {
    if (!land?.guardsDue) continue;
    land.guardsDue = false;
    spawnGuards(world, composeGuards(world.rules, land, siteAt(world, land.dock).layout));
  }
}

function spawnGuards(world: World, guards: readonly Guard[]): void {
  const spawned = guards.map((guard) => ({ enemy: spawnEnemy(world, guard), ...guard.pack }));
  for (const [index, { pack }] of guards.entries()) {
    if (pack?.first !== index) continue;
    formPack(
      pack.id,
      spawned.filter(({ first }) => first === index),
    );
  }
}

/** Adds an enemy to a land, with that land's next index. Call it between ticks, or from the flush. */
export function spawnEnemy(world: World, spawn: Omit<EnemySpawn, "index">): Enemy {
  const land = world.lands[spawn.dock];
  const type = world.rules.enemyTypes[spawn.type];
  if (!land || !type) throw new Error(`Cannot spawn enemy type ${spawn.type} at dock ${spawn.dock}.`);
  const enemy = newEnemy({ ...spawn, index: land.nextEnemyIndex++ }, type);
  sweep(terrainAt(world, spawn.dock), enemy, point());
  enemy.closestTick = world.tick;
  fitMind(world, enemy);
  world.enemies.push(enemy);
  world.npcs.set(enemy.id, enemy);
  return enemy;
}
