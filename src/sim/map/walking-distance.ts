import type { Point } from "../math/vector.ts";
import { BLOCKED, cellUnder, type Terrain } from "./terrain.ts";

export const UNREACHABLE = -1;

/** The steps on foot from a point to every cell. Steps go along rows and columns, where any body fits. */
export function stepsFrom(terrain: Terrain, start: Point): Int32Array {
  const steps = new Int32Array(terrain.cells.length).fill(UNREACHABLE);
  if (cellUnder(terrain, start) === BLOCKED) return steps;
  const { width, cells } = terrain;
  const first = Math.floor(start.y) * width + Math.floor(start.x);
  const queue = [first];
  steps[first] = 0;
  function reach(cell: number, count: number): void {
    if (cells[cell] === BLOCKED || steps[cell] !== UNREACHABLE) return;
    steps[cell] = count;
    queue.push(cell);
  }
  for (const cell of queue) {
    const count = (steps[cell] ?? 0) + 1;
    if (cell % width > 0) reach(cell - 1, count);
    if (cell % width < width - 1) reach(cell + 1, count);
    if (cell >= width) reach(cell - width, count);
    if (cell + width < cells.length) reach(cell + width, count);
  }
  return steps;
}
