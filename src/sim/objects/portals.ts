import { queueActions } from "../core/action-queue.ts";
import type { Portal } from "../core/area.ts";
import type { Action } from "../core/definitions/action.ts";
import type { Player } from "../core/entity.ts";
import { NOBODY } from "../core/ids.ts";
import { findSite } from "../core/places.ts";
import type { World } from "../core/world.ts";
import { crossesRect, inRect } from "../math/rect.ts";
import { type Point, point, within } from "../math/vector.ts";

const centre = point();

/** Queues the teleport of a player whose step `from` a point has taken them into a portal between two open areas. */
export function enterPortal(world: World, player: Player, from: Point): boolean {
  if (!player.area.open) return false;
  for (const portal of player.area.portals)
    if (hasEntered(portal, player, from) && send(world, portal, player)) return true;
  return false;
}

/** One who arrives inside a rect has not stepped into it. So two portals can lead to each other. */
function hasEntered(portal: Portal, player: Player, from: Point): boolean {
  if (portal.rect) return !inRect(portal.rect, from) && crossesRect(portal.rect, from, player);
  centre.x = portal.x;
  centre.y = portal.y;
  return within(player, centre, portal.radius);
}

function send(world: World, { to, party }: Portal, player: Player): boolean {
  const site = findSite(world, to);
  if (!site?.area.open) return false;
  const teleport: Action[] = [{ do: "teleport", place: { area: site.area.index, x: site.x, y: site.y } }];
  // A downed player can crawl through, and a party leaves nobody behind, not even the absent.
  for (const each of party ? world.players : [player])
    queueActions(world.actions, NOBODY, each, teleport).reachesFallen = true;
  return true;
}
