import type { Layout } from "../../../src/client/index.ts";
import type { Rules } from "../../../src/content/rules.ts";
import type { LandTemplate } from "../../../src/content/schema/land.ts";
import { centreOf } from "../../../src/sim/map/terrain.ts";
import { survey } from "../../../src/sim/modules/tide/bands.ts";
import { BANDS } from "../../../src/sim/modules/tide/definitions.ts";
import { fill } from "../../art/art.ts";
import { drawFrom, type Frame } from "../../scene/camera.ts";
import { letter } from "../../scene/lettering.ts";

const TINTS = { shore: "#ffffff50", mid: "#ffb02e60", deep: "#a0207070" };

/** Returns a function that tints and names a land's bands. */
export function bandPainter(
  { content }: Rules,
  template: LandTemplate,
  { terrain, origin }: Layout,
): (frame: Frame) => void {
  const { cells } = survey(template, terrain, content["land-dock"].socketNoBuildRadius);
  const areas = BANDS.filter((band) => cells[band].length > 0).map((band) => {
    const centres = cells[band].map((cell) => centreOf(terrain, cell));
    const path = new Path2D();
    for (const { x, y } of centres) path.rect(x - 0.5, y - 0.5, 1, 1);
    const middle = centres.toSorted((a, b) => a.x - b.x)[centres.length >> 1] ?? origin;
    return { band, path, middle };
  });
  return (frame) =>
    drawFrom(frame, { ...origin, opacity: 1 }, (local) => {
      for (const { band, path } of areas) fill(local.pen, path, TINTS[band]);
      for (const { band, middle } of areas) letter(local, band, middle, 18);
    });
}
