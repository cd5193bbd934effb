// A land is divided into bands, by the walk from its dock.

import { BLOCKED, centreOf, type Terrain } from "../../map/terrain.ts";
import { stepsFrom, UNREACHABLE } from "../../map/walking-distance.ts";
import { pointFrom, within } from "../../math/vector.ts";
import type { Band, Dock, LandDefinition } from "./definitions.ts";

export interface Survey {
  /** Steps from the dock, by cell. */
  steps: Int32Array;
  /** Each band's cells that can be reached on foot, less the dock's clear shore. */
  cells: Record<Band, number[]>;
}

export function survey(
  template: Pick<LandDefinition, "bands"> & { dock?: Pick<Dock, "at"> },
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

type Bands = NonNullable<LandDefinition["bands"]>;

/** Equal thirds of the longest walk. */
export function bandsOver(steps: Int32Array): Bands {
  const furthest = steps.reduce((most, count) => Math.max(most, count), 0);
  return { midFrom: furthest / 3, deepFrom: (furthest * 2) / 3 };
}

export function bandAt({ midFrom, deepFrom }: Bands, steps: number): Band {
  return steps >= deepFrom ? "deep" : steps >= midFrom ? "mid" : "shore";
}
