// Looking up an area, an object or a place by its name.

import type { Rect } from "../math/rect.ts";
import type { Point } from "../math/vector.ts";
import type { Area, AreaObject, Door } from "./area.ts";
import { areaOfPlace, type PlaceName } from "./definitions/object.ts";
import type { World } from "./world.ts";

/** A place that has been looked up. With a rect, its point is the centre. */
export interface Site extends Point {
  readonly area: Area;
  readonly rect: Rect | null;
}

export function findArea(world: World, name: string): Area | undefined {
  return world.areas.find((area) => area?.name === name) ?? undefined;
}

/** The area that an object's id begins with. */
export function areaOfId(world: World, id: string): Area | undefined {
  return findArea(world, areaOfPlace(id));
}

export function findSite(world: World, place: PlaceName): Site | undefined {
  if (typeof place !== "string") {
    const area = findArea(world, place.area);
    return area && { area, x: place.x, y: place.y, rect: null };
  }
  const area = areaOfId(world, place);
  const object = area?.objects.get(place);
  return area && object && siteOf(area, object);
}

export function siteOf(area: Area, { x, y, rect }: AreaObject): Site {
  return { area, x, y, rect };
}

export function findDoor(area: Area, id: string): Door | undefined {
  return area.doors.find(({ object }) => object.id === id);
}
