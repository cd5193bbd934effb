// The ground of a game's own area. Each cell is drawn as the square that it is, so a wall is just where it looks.

import { INK, stamp } from "../art/art.ts";
import { darker, lighter, type Palette, SEA } from "../art/colour.ts";
import { treeArts } from "../art/scenery.ts";
import type { Bounds, Frame } from "./camera.ts";
import { luckAt } from "./noise.ts";
import { cellsNear, SCENERY_SCALE } from "./terrain.ts";
import { Tiles } from "./tiles.ts";

type Pen = CanvasRenderingContext2D;

const VOID = "#141824";
const PLANKS = "#b07f50";
/** How much of a wall's cell is its near face. */
const FACE = 0.38;

/** What lies round an area. */
export function drawVoid({ pen, bounds: { left, top, right, bottom } }: Frame): void {
  pen.fillStyle = VOID;
  pen.fillRect(left, top, right - left, bottom - top);
}

export function floorOf(rows: readonly string[], palette: Palette): Tiles {
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const trees = treeArts(palette);
  const colours: Record<string, string> = { ",": palette.sand, "=": PLANKS, "~": SEA };
  const paint = (pen: Pen, bounds: Bounds): void => {
    const cells = cellsNear({ rows, width, height }, bounds);
    for (const { x, y, cell } of cells) {
      if (cell === "#") paintWall(pen, rows, x, y, palette.rock);
      else paintFloor(pen, rows, x, y, colours[cell] ?? palette.ground);
    }
    for (const { x, y, cell } of cells) {
      const tree = cell === "T" && trees[Math.floor(luckAt(x, y, 1) * trees.length)];
      if (tree) stamp(pen, tree, { x: x + 0.5, y: y + 0.6 }, SCENERY_SCALE);
    }
  };
  return new Tiles({ width, height }, paint);
}

function paintFloor(pen: Pen, rows: readonly string[], x: number, y: number, colour: string): void {
  // The chequer shows a player that they are moving, in a room with nothing else in it.
  pen.fillStyle = (x + y) % 2 === 0 ? colour : darker(colour, 5);
  pen.fillRect(x, y, 1, 1);
  pen.fillStyle = `${INK}38`;
  if (rows[y - 1]?.[x] === "#") pen.fillRect(x, y, 1, 0.2);
}

function paintWall(pen: Pen, rows: readonly string[], x: number, y: number, colour: string): void {
  const isOpen = (column: number, row: number): boolean => rows[row]?.[column] !== "#";
  pen.fillStyle = colour;
  pen.fillRect(x, y, 1, 1);
  pen.fillStyle = lighter(colour, 18);
  if (isOpen(x, y - 1)) pen.fillRect(x, y, 1, 0.08);
  if (isOpen(x - 1, y)) pen.fillRect(x, y, 0.08, 1);
  if (isOpen(x + 1, y)) pen.fillRect(x + 0.92, y, 0.08, 1);
  if (!isOpen(x, y + 1)) return;
  pen.fillStyle = darker(colour, 45);
  pen.fillRect(x, y + 1 - FACE, 1, FACE);
}
