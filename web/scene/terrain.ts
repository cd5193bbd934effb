import type { Layout } from "../../src/client/index.ts";
import { type Art, circle, fill, stamp, stroke } from "../art/art.ts";
import { darker, lighter, type Palette } from "../art/colour.ts";
import { boulderArts, ornamentArt, treeArts } from "../art/scenery.ts";
import { type Bounds, shows } from "./camera.ts";
import { contour } from "./contour.ts";
import { luckAt, swellAt } from "./noise.ts";

/** The part of a layout that never moves. */
export type Landscape = Pick<Layout, "rows" | "scatter">;

export interface Terrain extends Landscape {
  palette: Palette;
  width: number;
  height: number;
  coast: Path2D;
  turf: Path2D;
  sunlit: Path2D;
  shaded: Path2D;
}

type Pen = CanvasRenderingContext2D;

export const SCENERY_SCALE = 1 / 20;

export function traceTerrain({ rows, scatter }: Landscape, palette: Palette): Terrain {
  const width = rows[0]?.length ?? 0;
  const height = rows.length;
  const outline = (cells: string, also = (_x: number, _y: number): boolean => true): Path2D =>
    contour(width, height, (x, y) => cells.includes(rows[y]?.[x] ?? "~") && also(x, y));
  const onSand = (x: number, y: number): boolean => rows[y]?.[x - 1] === "," || rows[y]?.[x + 1] === ",";
  return {
    rows,
    scatter,
    palette,
    width,
    height,
    coast: outline(".,#T"),
    turf: outline(".#T", (x, y) => rows[y]?.[x] === "." || !onSand(x, y)),
    sunlit: outline(".", (x, y) => swellAt(x / 4, y / 3) > 0.62),
    shaded: outline(".#T", (x, y) => swellAt(x / 4, y / 3) < 0.32),
  };
}

/** Paints all that falls within `bounds`. */
export function paintTerrain(pen: Pen, terrain: Terrain, bounds: Bounds): void {
  const { palette, coast, turf } = terrain;
  paintSlab(pen, coast, palette.sand, 0.3, 0.2);
  paintSlab(pen, turf, palette.ground, 0.02, 0.1);
  pen.save();
  pen.clip(turf);
  fill(pen, terrain.sunlit, lighter(palette.ground, 8));
  fill(pen, terrain.shaded, darker(palette.ground, 7));
  pen.restore();

  const cells = cellsNear(terrain, bounds);
  for (const { x, y, cell } of cells) {
    if (cell === "=") paintPlanks(pen, terrain, x, y);
    if (cell === "," || cell === ".") paintGrain(pen, cell === "," ? palette.sand : palette.ground, x, y);
  }
  for (const { kind, x, y } of terrain.scatter.filter((ornament) => shows(bounds, ornament, 1))) {
    if (terrain.rows[Math.floor(y)]?.[Math.floor(x)] === "=") continue;
    stamp(pen, ornamentArt(kind, palette, luckAt(x * 16, y * 16)), { x, y }, SCENERY_SCALE);
  }
  const standing: Record<string, Art[]> = { T: treeArts(palette), "#": boulderArts(palette) };
  for (const { x, y, cell } of cells) {
    const arts = standing[cell];
    const art = arts?.[Math.floor(luckAt(x, y, 1) * arts.length)];
    const at = { x: x + 0.4 + luckAt(x, y, 2) * 0.2, y: y + 0.4 + luckAt(x, y, 3) * 0.2 };
    if (art) stamp(pen, art, at, (0.95 + luckAt(x, y, 4) * 0.3) * SCENERY_SCALE);
  }
}

/** On a map, one tile spans far more than the whole island, so only the island's own cells are walked. */
export function cellsNear(
  { rows, width, height }: Pick<Terrain, "rows" | "width" | "height">,
  { left, top, right, bottom }: Bounds,
): { x: number; y: number; cell: string }[] {
  const cells = [];
  for (let y = Math.max(0, top - 1); y < Math.min(height, bottom + 2); y++) {
    for (let x = Math.max(0, left - 1); x < Math.min(width, right + 1); x++)
      cells.push({ x, y, cell: rows[y]?.[x] ?? "~" });
  }
  return cells;
}

/** A layer of ground whose near side shows, `depth` deep. */
function paintSlab(pen: Pen, outline: Path2D, colour: string, spread: number, depth: number): void {
  for (const [drop, shade] of [
    [depth, darker(colour, 24)],
    [0, colour],
  ] as const) {
    pen.translate(0, drop);
    stroke(pen, outline, shade, spread);
    fill(pen, outline, shade);
    pen.translate(0, -drop);
  }
}

function paintGrain(pen: Pen, colour: string, x: number, y: number): void {
  if (luckAt(x, y, 5) < 0.45) return;
  const [atX, atY] = [x + 0.25 + luckAt(x, y, 6) * 0.4, y + 0.25 + luckAt(x, y, 7) * 0.4];
  fill(pen, circle(atX, atY, 0.06, 0.035), darker(colour, 11));
  fill(pen, circle(atX + 0.16, atY + 0.08, 0.035, 0.025), darker(colour, 11));
}

function paintPlanks(pen: Pen, { rows }: Terrain, x: number, y: number): void {
  const isEdge = (row: number): boolean => rows[row]?.[x] !== "=";
  pen.fillStyle = "#5e3f2c";
  pen.fillRect(x, y, 1, isEdge(y + 1) ? 1.16 : 1);
  for (let plank = 0; plank < 3; plank++) {
    pen.fillStyle = lighter("#b07f50", luckAt(x, plank) * 18);
    pen.fillRect(x + plank / 3 + 0.02, y, 1 / 3 - 0.04, 1);
  }
  for (const [row, at] of [
    [y - 1, y + 0.02],
    [y + 1, y + 0.98],
  ] as const) {
    if (!isEdge(row)) continue;
    pen.fillStyle = "#5e3f2c";
    pen.fillRect(x + 0.41, at - 0.22, 0.18, 0.36);
    fill(pen, circle(x + 0.5, at - 0.22, 0.09, 0.06), "#dcb584");
  }
}
