// Doors in a terrain. The host and each client's prediction shut and open them with this same code.

import type { Rect } from "../math/rect.ts";
import { BLOCKED, compileTerrain, GROUND, GROUND_CELLS, SHUT_DOOR, type Terrain } from "./terrain.ts";

/** The cells that a door blocks: all the ground that its rect overlaps. */
export type Doorway = readonly number[];

export function doorwayOf(rows: readonly string[], [x, y, width, height]: Rect): Doorway {
  const cells: number[] = [];
  for (let row = Math.max(0, Math.floor(y)); row < Math.min(rows.length, y + height); row++) {
    const text = rows[row] as string;
    for (let column = Math.max(0, Math.floor(x)); column < Math.min(text.length, x + width); column++)
      if (GROUND_CELLS.includes(text.charAt(column))) cells.push(row * text.length + column);
  }
  return cells;
}

/**
 * A terrain whose doors can be set. Its short cuts, the open cells and the counts of blocked ones, are worked out
 * with every door shut. They only ever say that no wall is near, so they hold whichever doors then open.
 */
export function terrainWithDoors(rows: readonly string[], doorways: readonly Doorway[]): Terrain {
  return compileTerrain(rows, doorways.flat());
}

/** As many as a byte has room for. */
const DOOR_MARKS = 256 - SHUT_DOOR;

/** Doors may overlap, so all are set together. `isShut` takes `context` as an argument, and so needs no closure. */
export function setDoors<Door extends { readonly doorway: Doorway }, Context>(
  terrain: Terrain,
  doors: readonly Door[],
  isShut: (door: Door, context: Context) => boolean,
  context: Context,
): void {
  for (const door of doors) if (!isShut(door, context)) fill(terrain, door.doorway, GROUND, 0);
  for (let index = 0; index < doors.length; index++) {
    const door = doors[index] as Door;
    if (isShut(door, context)) fill(terrain, door.doorway, BLOCKED, SHUT_DOOR + (index % DOOR_MARKS));
  }
}

function fill({ cells, opaque }: Terrain, doorway: Doorway, kind: number, sight: number): void {
  for (const cell of doorway) {
    cells[cell] = kind;
    opaque[cell] = sight;
  }
}
