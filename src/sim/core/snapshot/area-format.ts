// An area's part of a snapshot. It names what has changed, so it can be read under content that has changed too.

import { LONG_AGO } from "../../math/time.ts";
import { type Area, type AreaObject, applyDoors, objectsOf } from "../area.ts";

export interface SavedArea {
  name: string;
  closed?: true;
  awake?: true;
  /** Unless it shares the world's numbering. */
  nextIndex?: number;
  /** Those that are not as they began. */
  doors?: [id: string, open: boolean, shutTick: number][];
  taken?: string[];
  dropped?: AreaObject<"pickup">[];
}

/** What a dropped pickup's name begins with. No name in content can hold a "#". */
export const DROPPED = "drop#";

export function isDropped({ name }: AreaObject): boolean {
  return name.startsWith(DROPPED);
}

export function saveArea(area: Area, hasOwnNumbering: boolean): SavedArea {
  const lying = new Set(area.pickups);
  const doors = area.doors.filter(
    (door) => door.open !== door.object.startsOpen || door.shutTick !== LONG_AGO,
  );
  return {
    name: area.name,
    closed: !area.open || undefined,
    awake: area.awake || undefined,
    nextIndex: hasOwnNumbering ? area.numbering.nextIndex : undefined,
    doors: unlessEmpty(doors.map(({ object, open, shutTick }) => [object.id, open, shutTick])),
    taken: unlessEmpty(objectsOf(area, "pickup").flatMap((pickup) => (lying.has(pickup) ? [] : pickup.id))),
    dropped: unlessEmpty(area.pickups.filter(isDropped)),
  };
}

export function restoreArea(area: Area, saved: SavedArea): void {
  const { doors = [], dropped = [] } = saved;
  const taken = new Set(saved.taken);
  area.open = !saved.closed;
  area.awake = saved.awake ?? area.neverSleeps;
  area.numbering.nextIndex = saved.nextIndex ?? area.numbering.nextIndex;
  for (const [id, open, shutTick] of doors)
    for (const door of area.doors) if (door.object.id === id) Object.assign(door, { open, shutTick });
  applyDoors(area);
  area.pickups = [...area.pickups.filter(({ id }) => !taken.has(id)), ...dropped];
  for (const pickup of dropped) area.objects.set(pickup.id, pickup);
}

export function unlessEmpty<Entry>(list: Entry[]): Entry[] | undefined {
  return list.length > 0 ? list : undefined;
}
