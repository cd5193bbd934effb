import { type Area, type AreaObject, objectsOf, placeObject } from "../core/area.ts";
import type { Action } from "../core/definitions/action.ts";
import { isStanding, type Player } from "../core/entity.ts";
import { kitChanged } from "../core/equipment.ts";
import { emit } from "../core/events.ts";
import { addItems, roomFor } from "../core/inventory.ts";
import { DROPPED, isDropped } from "../core/snapshot/area-format.ts";
import { areaAt, type World } from "../core/world.ts";
import { moveOutOfWalls } from "../map/footing.ts";
import { hasLineOfSight } from "../map/line-of-sight.ts";
import { measureToSegment, newGap, type Point, point } from "../math/vector.ts";

/** From a player's centre. It is about where their body touches a thing of their own size. */
const PICKUP_REACH = 0.75;

const spot = point();
const gap = newGap();

/** Takes each pickup that a step `from` a point has passed over, if the bag has room for the whole of it. */
export function collectPickups(world: World, player: Player, from: Point): void {
  const { area, client } = player;
  if (area.pickups.length === 0 || !isStanding(player) || !area.open) return;
  for (const pickup of area.pickups) {
    spot.x = pickup.x;
    spot.y = pickup.y;
    measureToSegment(gap, spot, from, player);
    if (gap.length > PICKUP_REACH || roomFor(world.rules, client.kit.slots, pickup.item) < pickup.count)
      continue;
    if (hasLineOfSight(area.terrain, player, spot) || hasLineOfSight(area.terrain, from, spot))
      collect(world, player, pickup);
  }
}

/** The ground loses exactly what the bag gains, in one step. */
function collect(world: World, player: Player, pickup: AreaObject<"pickup">): void {
  const { area, client } = player;
  addItems(world.rules, client.kit.slots, pickup.item, pickup.count);
  removePickups(area, (each) => each === pickup);
  world.objectChanges++;
  const event = emit(world.events, "pickedUp");
  event.player = player.id;
  event.item = pickup.item;
  event.count = pickup.count;
  kitChanged(world, player);
}

export function drop(world: World, { place, item, count }: Action<"drop">): void {
  const area = areaAt(world, place.area);
  const spot = { x: place.x, y: place.y, radius: world.rules.player.radius };
  moveOutOfWalls(area.terrain, spot);
  const name = `${DROPPED}${world.dropCount++}`;
  const pickup = placeObject(area.name, {
    name,
    kind: "pickup",
    x: spot.x,
    y: spot.y,
    rect: null,
    item,
    count,
  });
  area.objects.set(pickup.id, pickup);
  area.pickups = [...area.pickups, pickup];
  world.objectChanges++;
}

/** All that lie anywhere, dropped or not. */
export function countPickups(world: World): number {
  return world.areas.reduce((sum, area) => sum + (area?.pickups.length ?? 0), 0);
}

export function removePickups(area: Area, isToGo: (pickup: AreaObject<"pickup">) => boolean): void {
  for (const pickup of area.pickups) if (isToGo(pickup) && isDropped(pickup)) area.objects.delete(pickup.id);
  area.pickups = area.pickups.filter((pickup) => !isToGo(pickup));
}

export function resetPickups(area: Area): void {
  removePickups(area, isDropped);
  area.pickups = objectsOf(area, "pickup");
}
