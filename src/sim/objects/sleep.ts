// An area with no player in it sleeps: its enemies stand as they were left, and no step of the tick looks at them.

import { freeze } from "../combat/death.ts";
import type { Area } from "../core/area.ts";
import { listAwakeEnemies } from "../core/entities.ts";
import { listVisitedAreas, type World } from "../core/world.ts";

/** Its cost grows with the players, and not with the areas, unless one of those wakes or falls asleep. */
export function wakeAndSleep(world: World): void {
  let hasChanged = false;
  for (const { area, client } of world.players) hasChanged ||= client.presence !== "absent" && !area.awake;
  for (const area of world.visitedAreas) hasChanged ||= !isOccupied(world, area);
  if (hasChanged) settleAreas(world);
}

function settleAreas(world: World): void {
  for (const area of world.areas) {
    if (!area || area.awake === (area.neverSleeps || isOccupied(world, area))) continue;
    area.awake = !area.awake;
    area.stirredTick = world.tick;
  }
  // Or an attack that was half told as the last player left would land on the first to come back.
  for (const enemy of world.awakeEnemies) if (!enemy.area.awake) freeze(world, enemy);
  listVisitedAreas(world);
  listAwakeEnemies(world);
}

function isOccupied(world: World, area: Area): boolean {
  for (const player of world.players)
    if (player.area === area && player.client.presence !== "absent") return true;
  return false;
}
