import { queueActions } from "../core/action-queue.ts";
import type { Portal } from "../core/area.ts";
import type { Place } from "../core/definitions/action.ts";
import type { Player } from "../core/entity.ts";
import { NOBODY } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { type Point, within } from "../math/vector.ts";

export function newPortal(at: Point, radius: number, place: Place): Portal {
  return { at, radius, teleport: [{ do: "teleport", place }] };
}

/** Queues the teleport of a player who stands in a portal between two open areas. True if they do. */
export function enterPortal(world: World, player: Player): boolean {
  if (!player.area.open) return false;
  for (const { at, radius, teleport } of player.area.portals) {
    if (!world.areas[teleport[0].place.area]?.open || !within(player, at, radius)) continue;
    // A downed player can crawl through.
    queueActions(world.actions, NOBODY, player, teleport).reachesFallen = true;
    return true;
  }
  return false;
}
