// A field's steps go along the grid. A body walks straight, to the furthest cell of its way that nothing stands before.

import { EDGE, FRACTION } from "../../math/vector.ts";
import { type Body, WIDEST } from "../mover.ts";
import { BLOCKED, isAllGround, type Terrain } from "../terrain.ts";
import { centreOfCell, type FlowField, type Sweep } from "./field.ts";

/** How many steps of its way a body looks along. */
const LOOK_AHEAD = 64;
/** A square of this share of a body's radius fits inside it, so a body that leans on a corner is still clear of it. */
const INSIDE = 0.7;

const way = new Int32Array(LOOK_AHEAD + 1);
const spot: Body = { x: FRACTION, y: FRACTION, radius: WIDEST };

/** The cell to make for, from one that the sweep has reached. At the end of the way, that is the same cell. */
export function waypointFrom(field: FlowField, { steps }: Sweep, body: Body, cell: number): number {
  const { offsets } = field;
  way[0] = cell;
  // The first step is always clear. It tries twice as far each time, so that among walls it soon stops looking.
  let clear = 1;
  let tried = 0;
  while (tried < LOOK_AHEAD) {
    const far = Math.max(4, 2 * tried);
    for (; tried < far; tried++) {
      const from = way[tried] as number;
      way[tried + 1] = from + (offsets[steps[from] as number] as number);
    }
    if (!isLaneToCell(field.terrain, body, way[far] as number)) break;
    if (way[far] === way[far - 1]) return way[far] as number;
    clear = far;
  }
  // Near enough is good enough: the body looks again long before it is there.
  while (tried - clear > 1 + (clear >> 3)) {
    const middle = (clear + tried) >> 1;
    if (isLaneToCell(field.terrain, body, way[middle] as number)) clear = middle;
    else tried = middle;
  }
  return way[clear] as number;
}

function isLaneToCell(terrain: Terrain, body: Body, cell: number): boolean {
  centreOfCell(spot, terrain, cell);
  return isClearLane(terrain, body, spot);
}

/**
 * Whether a body that heads straight for another gets there. Unlike `isStraightWalk`, it lets the body brush past a
 * corner, which the mover slides it round. So it can read the cells row by row, which is several times as quick.
 */
export function isClearLane(terrain: Terrain, from: Body, to: Body): boolean {
  if (isAllGround(terrain, from, to)) return true;
  const { cells, width, height } = terrain;
  const half = INSIDE * Math.min(from.radius, to.radius, WIDEST);
  const top = Math.min(from.y, to.y);
  const bottom = Math.max(from.y, to.y);
  const isLevel = bottom - top < EDGE;
  const slope = isLevel ? 0 : (to.x - from.x) / (to.y - from.y);
  // It sets out from the body, since a wall that is in the way is most often near it.
  const down = to.y >= from.y ? 1 : -1;
  const last = Math.min(height - 1, (to.y + down * half) | 0);
  for (let row = Math.min(height - 1, (from.y - down * half) | 0); (last - row) * down >= 0; row += down) {
    const enters = from.x + (Math.max(top, row - half) - from.y) * slope;
    const leaves = isLevel ? to.x : from.x + (Math.min(bottom, row + 1 + half) - from.y) * slope;
    const right = row * width + Math.min(width - 1, (Math.max(enters, leaves) + half) | 0);
    for (let cell = row * width + ((Math.min(enters, leaves) - half) | 0); cell <= right; cell++)
      if (cells[cell] === BLOCKED) return false;
  }
  return true;
}
