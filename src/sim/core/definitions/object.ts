// An object is a named part of an area. Every object is also a place: its point, or the centre of its rect.

import type { Rect } from "../../math/rect.ts";
import type { Point } from "../../math/vector.ts";

/** An object's id, such as "crypt.gate", or a point in an area. It is looked up when used, since areas come and go. */
export type PlaceName = string | { readonly area: string; readonly x: number; readonly y: number };

/** Each kind's fields, by its name. */
interface ObjectFields {
  point: object;
  spawn: { type: string; count: number; tag?: string; team?: string };
  zone: { rect: Rect };
  door: { rect: Rect; startsOpen: boolean; key?: string };
  portal: { rect: Rect; to: PlaceName; party: boolean };
  pickup: { item: string; count: number };
  prop: { solid: boolean };
}

export type ObjectKind = keyof ObjectFields;

export type ObjectDefinition<Kind extends ObjectKind = ObjectKind> = Kind extends unknown
  ? Readonly<Point & { name: string; kind: Kind; rect: Rect | null } & ObjectFields[Kind]>
  : never;

/** How close a player must be to interact with an object: to its point, or to the edge of its rect. */
export const INTERACT_REACH = 1.5;

/** The name of the area that a place is in. */
export function areaOfPlace(place: PlaceName): string {
  return typeof place === "string" ? (place.split(".", 1)[0] as string) : place.area;
}
