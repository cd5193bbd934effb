import { hasWayTo } from "../ai/tactical/route.ts";
import { rerouteForDoor } from "../ai/tactical/search-queue.ts";
import { stopAtWalls } from "../combat/aiming.ts";
import { type Area, applyDoors, type Door } from "../core/area.ts";
import type { Action } from "../core/definitions/action.ts";
import { isTactical, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { areaOfId, findDoor } from "../core/places.ts";
import type { World } from "../core/world.ts";
import { isInWall } from "../map/mover.ts";
import { LONG_AGO } from "../math/time.ts";
import { displaceFromDoor } from "../movement/shut-doors.ts";
import { findFooting } from "../movement/teleport.ts";

/** A door that shuts on a body moves it out. */
export function setDoor(world: World, { id, open }: Action<"door">): void {
  const area = areaOfId(world, id);
  const door = area && findDoor(area, id);
  if (!door || door.open === open) return;
  door.open = open;
  if (!open) door.shutTick = world.tick;
  applyDoors(area);
  area.stirredTick = world.tick;
  world.objectChanges++;
  for (const player of world.players) if (player.area === area) displaceFromDoor(world, player);
  for (const npc of world.enemies) if (npc.area === area) adapt(world, npc, door);
  for (const npc of world.followers) if (npc.area === area) adapt(world, npc, door);
  const event = emit(world.events, "doorChanged");
  event.door = id;
  event.open = open;
}

function adapt(world: World, npc: Npc, door: Door): void {
  const isCaught = isInWall(npc.area.terrain, npc);
  if (isCaught) findFooting(world, npc);
  stopAtWalls(npc, isCaught);
  if (!isTactical(npc)) return;
  rerouteForDoor(world, npc, door);
  const { blackboard } = npc;
  if (door.open && blackboard.shunned.length > 0)
    blackboard.shunned = blackboard.shunned.filter((foe) => !hasWayTo(world, npc, foe));
}

/** Call it once the area has no body left in a doorway. */
export function resetDoors(area: Area): void {
  for (const door of area.doors) {
    door.open = door.object.startsOpen;
    door.shutTick = LONG_AGO;
  }
  applyDoors(area);
}
