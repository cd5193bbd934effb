import { spawnEnemy } from "../ai/spawning.ts";
import { type Area, objectsOf } from "../core/area.ts";
import type { EntityType } from "../core/definitions/index.ts";
import { isFull } from "../core/entities.ts";
import { type Site, siteOf } from "../core/places.ts";
import type { World } from "../core/world.ts";
import { scatterOver, scatterRound } from "../map/footing.ts";
import { type Point, point } from "../math/vector.ts";

/** Puts in an area the enemies that stand there as a run begins. */
export function placeSpawns(world: World, area: Area): void {
  for (const spawn of objectsOf(area, "spawn")) {
    const { tag, team, count } = spawn;
    const type = world.rules.npcTypes.get(spawn.type) as EntityType;
    for (const post of postsAt(siteOf(area, spawn), type, count))
      if (!isFull(world)) spawnEnemy(world, { type, area, post, facing: point(1, 0), tag, team });
  }
}

/** Where a group stands: on a rect's open ground, or round a point. */
export function postsAt(site: Site, { radius }: EntityType, count: number): Point[] {
  const { terrain } = site.area;
  return site.rect ? scatterOver(terrain, site.rect, count) : scatterRound(terrain, site, radius, count);
}
