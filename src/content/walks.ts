import type { Survey } from "../sim/modules/tide/bands.ts";
import { BANDS, type Band } from "../sim/modules/tide/definitions.ts";

/** The mean walk from the dock to a cell of a band, to a tenth of a second. The band before stands in for an empty one. */
export function walkSecs({ steps, cells }: Survey, band: Band, moveSpeed: number): number {
  const reached = BANDS.slice(0, BANDS.indexOf(band) + 1)
    .map((each) => cells[each])
    .findLast((each) => each.length > 0);
  if (!reached) return 0;
  const meanSteps = reached.reduce((sum, cell) => sum + (steps[cell] ?? 0), 0) / reached.length;
  return Math.round((meanSteps / moveSpeed) * 10) / 10;
}
