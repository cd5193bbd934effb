// Which enemies a soak's bots are up against.

import type { Area } from "../../sim/core/area.ts";
import type { Npc, Player } from "../../sim/core/entity.ts";
import { findSite } from "../../sim/core/places.ts";
import { areFoes, PLAYERS_TEAM } from "../../sim/core/teams.ts";
import type { World } from "../../sim/core/world.ts";
import { isLand } from "../../sim/modules/tide/lands.ts";

const PARTY = { team: PLAYERS_TEAM };

/** Returns a function that gives each area that a bot has been in, or that portals lead to from there. */
export function watchAreas(world: World, bots: readonly Player[]): () => ReadonlySet<Area> {
  const inPlay = new Set<Area>();
  return () => {
    const queue = bots.map(({ area }) => area);
    for (const area of queue) {
      if (inPlay.has(area)) continue;
      inPlay.add(area);
      for (const { to } of area.portals) queue.push(findSite(world, to)?.area ?? area);
    }
    return inPlay;
  };
}

/**
 * Returns a function that lists the living foes in those areas. So one that sleeps further on counts, and one beyond a
 * scenario's own map does not. Under the tide bots do not explore, so only the lands count, and wherever a bot is now.
 */
export function watchFoes(world: World, bots: readonly Player[]): () => Npc[] {
  const listAreas = watchAreas(world, bots);
  return () => {
    const inPlay = listAreas();
    const isInPlay = (area: Area): boolean =>
      world.tide ? isLand(area) || bots.some((bot) => bot.area === area) : inPlay.has(area);
    return world.enemies.filter(
      (enemy) => enemy.phase !== "dead" && areFoes(enemy, PARTY) && isInPlay(enemy.area),
    );
  };
}
