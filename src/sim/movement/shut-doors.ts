// A client hears that a door has shut a round trip late. Until then an honest one runs on, into the doorway or
// right through it, so the host checks its moves as if the door were still open. The body itself is never in the
// door: while the client says that it is, the host keeps it at the nearest side, where the client will put it too.

import { applyDoors } from "../core/area.ts";
import type { Player } from "../core/entity.ts";
import { rehash } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { isInWall } from "../map/mover.ts";
import { copyPoint } from "../math/vector.ts";
import { findFooting, overrule } from "./teleport.ts";

/** Whether a door of the player's area has shut too lately for their client to be held to it. */
export function hasUnheardDoor({ tick, rules }: World, { area }: Player): boolean {
  for (const { open, shutTick } of area.doors)
    if (!open && shutTick > tick - rules.ticks.moveBank) return true;
  return false;
}

/** Opens those doors in the terrain. `applyDoors` shuts them again. */
export function openUnheardDoors({ tick, rules }: World, { area }: Player): void {
  applyDoors(area, tick - rules.ticks.moveBank);
}

/** Call it when a player's reported position, or a door of their area, has changed. */
export function displaceFromDoor(world: World, player: Player): void {
  const { client, area } = player;
  if (client.displaced) copyPoint(player, client.reported);
  else copyPoint(client.reported, player);
  client.displaced = isInWall(area.terrain, player);
  if (client.displaced) findFooting(world, player);
  else rehash(world.spatialHash, player);
}

/** A client that has had time to hear, and still has its body in the door, is told where it is. */
export function enforceDoors(world: World, player: Player): void {
  if (player.client.displaced && !hasUnheardDoor(world, player)) overrule(player);
}
