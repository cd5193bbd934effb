import type { Dock, LandTemplate } from "../../content/schema/land.ts";
import { type Point, pointFrom, within } from "../math/vector.ts";
import { BLOCKED, cellUnder, centreOf, type Terrain } from "./terrain.ts";

export const BANDS = ["shore", "mid", "deep"] as const;
export type Band = (typeof BANDS)[number];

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

interface Survey {
  /** Steps from the dock, by cell. */
  steps: Int32Array;
  /** Each band's cells that can be reached on foot, less the dock's clear shore. */
  cells: Record<Band, number[]>;
}

export function survey(
  template: Pick<LandTemplate, "bands"> & { dock?: Pick<Dock, "at"> },
  terrain: Terrain,
  clearShore: number,
): Survey {
  const { dock } = template;
  const firstGround = terrain.cells.findIndex((cell) => cell !== BLOCKED);
  const start = dock ? pointFrom(dock.at) : centreOf(terrain, firstGround);
  const steps = stepsFrom(terrain, start);
  const bands = template.bands ?? bandsOver(steps);
  const cells: Survey["cells"] = { shore: [], mid: [], deep: [] };
  steps.forEach((count, cell) => {
    if (count === UNREACHABLE || (dock && within(start, centreOf(terrain, cell), clearShore))) return;
    cells[bandAt(bands, count)].push(cell);
  });
  return { steps, cells };
}

type Bands = NonNullable<LandTemplate["bands"]>;

/** Equal thirds of the longest walk. */
export function bandsOver(steps: Int32Array): Bands {
  const furthest = steps.reduce((most, count) => Math.max(most, count), 0);
  return { midFrom: furthest / 3, deepFrom: (furthest * 2) / 3 };
}

export function bandAt({ midFrom, deepFrom }: Bands, steps: number): Band {
  return steps >= deepFrom ? "deep" : steps >= midFrom ? "mid" : "shore";
}
