import { BANDS } from "../../../sim/modules/tide/definitions.ts";
import { MARKER_KINDS, type Marker, SIDES } from "../sketch.ts";
import { type Canvas, inCells } from "./canvas.ts";
import type { FlatLayer } from "./layers.ts";
import { choiceOf, classOf, plainWord } from "./markup.ts";
import type { WholeObject } from "./objects.ts";
import { boundsOf, cellsUnder } from "./shapes.ts";

/** The dock, spawn point or band that an object stands for, by its class or else by its name. */
export function markerOf(
  file: string,
  canvas: Canvas,
  layer: FlatLayer,
  object: WholeObject,
): Marker | undefined {
  const source = { file, label: object.label };
  const band = () => choiceOf(object, "band", BANDS, source);
  const name = plainWord(object.name);
  const word = classOf(object) || name;
  const meant = (word === "band" ? (band() ?? name) : word).replace(/(point|band)$/, "");
  const kind = MARKER_KINDS.find((each) => each === meant);
  if (!kind) return undefined;

  const outline = inCells(canvas, layer, object.outline);
  const { min, max } = boundsOf(outline.points);
  const middle = (from: number, to: number): number => Math.round((from + to) * 50) / 100;
  return {
    kind,
    label: object.label,
    at: { x: middle(min.x, max.x), y: middle(min.y, max.y) },
    area: cellsUnder(outline, canvas.width, canvas.height),
    side: kind === "dock" ? choiceOf(object, "side", SIDES, source) : undefined,
    band: kind === "spawn" ? band() : undefined,
  };
}
