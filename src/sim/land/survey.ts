import type { Dock, LandTemplate } from "../content/schema/land.ts";
import { type Point, pointFrom, within } from "../math/vector.ts";
import { BLOCKED, cellAt, cellUnder, centreOf, type Terrain } from "./terrain.ts";

export const BANDS = ["shore", "mid", "deep"] as const;
export type Band = (typeof BANDS)[number];

export const UNREACHABLE = -1;

const NEIGHBOURS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

/** The steps on foot from a point to every cell. Steps go along rows and columns, where any body fits. */
export function stepsFrom(terrain: Terrain, start: Point): Int32Array {
  const steps = new Int32Array(terrain.cells.length).fill(UNREACHABLE);
  if (cellUnder(terrain, start) === BLOCKED) return steps;
  const first = Math.floor(start.y) * terrain.width + Math.floor(start.x);
  const queue = [first];
  steps[first] = 0;
  for (const cell of queue) {
    for (const [dx, dy] of NEIGHBOURS) {
      const column = (cell % terrain.width) + dx;
      const row = Math.floor(cell / terrain.width) + dy;
      const next = row * terrain.width + column;
      if (cellAt(terrain, column, row) === BLOCKED || steps[next] !== UNREACHABLE) continue;
      steps[next] = (steps[cell] ?? 0) + 1;
      queue.push(next);
    }
  }
  return steps;
}

export interface Survey {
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
