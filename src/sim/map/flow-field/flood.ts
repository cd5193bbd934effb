// Dijkstra's algorithm over a grid, from many seeds at once, that can stop after any cell and go on later. A step has
// only two costs, so two plain queues, each in order by itself, do the work of a heap.

/** In `Directions.steps`. Any value between these two is a place in `offsetsOf`'s list. */
export const UNSEEN = 0;
export const WALL = 255;
/** A seed's own step, which leads nowhere. */
const STAY = 1;
const FIRST_STRAIGHT = 2;
const FIRST_DIAGONAL = 6;

/** As 1 is to the root of 2, within a hundredth. */
const STRAIGHT_COST = 5;
const DIAGONAL_COST = 7;

/** What a flood leaves. The grid has a border of walls, so no step needs to look for the edge. */
export interface Directions {
  /** By cell: the step toward its nearest seed. */
  readonly steps: Uint8Array;
  /** By cell: the label of that seed. */
  readonly labels: Uint16Array;
}

interface Queue {
  readonly cells: Int32Array;
  head: number;
  tail: number;
}

export interface Flood {
  readonly stride: number;
  directions: Directions;
  /** Meaningless for a cell that is unseen, so it is never cleared. */
  readonly costs: Int32Array;
  /** The cells that a straight step has reached, and those that a diagonal one has. None enters either twice. */
  readonly straight: Queue;
  readonly diagonal: Queue;
  /** How many cells of ground it has yet to reach. */
  unseen: number;
  /** The cell that it last spread from. */
  latest: number;
}

/** What each step adds to a cell's number. */
export function offsetsOf(stride: number): Int32Array {
  return Int32Array.of(0, 0, 1, -1, stride, -stride, stride + 1, stride - 1, 1 - stride, -1 - stride);
}

export function newDirections(size: number): Directions {
  return { steps: new Uint8Array(size), labels: new Uint16Array(size) };
}

export function newFlood(stride: number, directions: Directions): Flood {
  const size = directions.steps.length;
  const newQueue = (): Queue => ({ cells: new Int32Array(size), head: 0, tail: 0 });
  return {
    stride,
    directions,
    costs: new Int32Array(size),
    straight: newQueue(),
    diagonal: newQueue(),
    unseen: 0,
    latest: 0,
  };
}

/** Empties its queues. The caller lays the walls, and counts the ground. */
export function restart({ straight, diagonal }: Flood): void {
  straight.head = straight.tail = diagonal.head = diagonal.tail = 0;
}

export function isReached({ steps }: Directions, cell: number): boolean {
  return steps[cell] !== UNSEEN && steps[cell] !== WALL;
}

export function isSpent({ straight, diagonal }: Flood): boolean {
  return straight.head === straight.tail && diagonal.head === diagonal.tail;
}

/** Call it before the flood spreads, or once it is spent. Of two seeds on one cell, the first counts. */
export function seed(flood: Flood, cell: number, label: number): void {
  const { directions, straight } = flood;
  if (isReached(directions, cell)) return;
  if (directions.steps[cell] === UNSEEN) flood.unseen--;
  directions.steps[cell] = STAY;
  directions.labels[cell] = label;
  flood.costs[cell] = 0;
  straight.cells[straight.tail++] = cell;
}

/** Spreads from up to `most` cells, the nearest first. Returns how many that was. */
export function spread(flood: Flood, most: number): number {
  const { stride, costs, straight, diagonal } = flood;
  const { steps } = flood.directions;
  let count = 0;
  for (; count < most && !isSpent(flood); count++) {
    const isStraightNext =
      diagonal.head === diagonal.tail ||
      (straight.head < straight.tail &&
        (costs[straight.cells[straight.head] as number] as number) <=
          (costs[diagonal.cells[diagonal.head] as number] as number));
    const cell = (
      isStraightNext ? straight.cells[straight.head++] : diagonal.cells[diagonal.head++]
    ) as number;
    flood.latest = cell;
    const west = reachStraight(flood, cell, cell - 1, FIRST_STRAIGHT);
    const east = reachStraight(flood, cell, cell + 1, FIRST_STRAIGHT + 1);
    const north = reachStraight(flood, cell, cell - stride, FIRST_STRAIGHT + 2);
    const south = reachStraight(flood, cell, cell + stride, FIRST_STRAIGHT + 3);
    // A diagonal step needs ground on both sides, or it would cut a wall's corner.
    const above = cell - stride;
    const below = cell + stride;
    if (north && west && steps[above - 1] === UNSEEN) reach(flood, cell, above - 1, FIRST_DIAGONAL);
    if (north && east && steps[above + 1] === UNSEEN) reach(flood, cell, above + 1, FIRST_DIAGONAL + 1);
    if (south && west && steps[below - 1] === UNSEEN) reach(flood, cell, below - 1, FIRST_DIAGONAL + 2);
    if (south && east && steps[below + 1] === UNSEEN) reach(flood, cell, below + 1, FIRST_DIAGONAL + 3);
  }
  return count;
}

/** False if `to` is a wall. Only a straight step can better the way to a cell that has one. */
function reachStraight(flood: Flood, from: number, to: number, step: number): boolean {
  const { costs, directions } = flood;
  const known = directions.steps[to];
  if (known === WALL) return false;
  if (known === UNSEEN || (costs[to] as number) > (costs[from] as number) + STRAIGHT_COST)
    reach(flood, from, to, step);
  return true;
}

function reach(flood: Flood, from: number, to: number, step: number): void {
  const { steps, labels } = flood.directions;
  const isDiagonal = step >= FIRST_DIAGONAL;
  const queue = isDiagonal ? flood.diagonal : flood.straight;
  if (steps[to] === UNSEEN) flood.unseen--;
  steps[to] = step;
  labels[to] = labels[from] as number;
  flood.costs[to] = (flood.costs[from] as number) + (isDiagonal ? DIAGONAL_COST : STRAIGHT_COST);
  queue.cells[queue.tail++] = to;
}
