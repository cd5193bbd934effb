import type { Point } from "../math/vector.ts";

export const GROUND_CELLS = ".,=";
export const BLOCKED_CELLS = "#T~";

export const BLOCKED = 0;
const GROUND = 1;
/** Ground with ground on all eight sides, where the mover has no wall to look for. */
export const OPEN = 2;

export interface Terrain {
  readonly width: number;
  readonly height: number;
  readonly cells: Uint8Array;
  /** For each corner of a cell, how many blocked cells lie above it and to its left. */
  readonly blockedBefore: Int32Array;
}

export function compileTerrain(rows: readonly string[]): Terrain {
  const width = rows[0]?.length ?? 0;
  const cells = Uint8Array.from(rows.join(""), (cell) => (GROUND_CELLS.includes(cell) ? GROUND : BLOCKED));
  const terrain = { width, height: rows.length, cells, blockedBefore: countBlocked(cells, width) };
  for (let cell = 0; cell < cells.length; cell++) {
    if (isSurrounded(terrain, cell % width, Math.floor(cell / width))) cells[cell] = OPEN;
  }
  return terrain;
}

function countBlocked(cells: Uint8Array, width: number): Int32Array {
  const stride = width + 1;
  const sums = new Int32Array(stride * (cells.length / width + 1));
  for (let cell = 0, inRow = 0; cell < cells.length; cell++) {
    const corner = (Math.floor(cell / width) + 1) * stride + (cell % width) + 1;
    inRow = (cell % width === 0 ? 0 : inRow) + (cells[cell] === BLOCKED ? 1 : 0);
    sums[corner] = (sums[corner - stride] as number) + inRow;
  }
  return sums;
}

/** Whether all is ground within half a unit of the box that two points span. It takes four look-ups. */
export function isAllGround({ width, height, blockedBefore }: Terrain, a: Point, b: Point): boolean {
  const left = Math.floor(Math.min(a.x, b.x) - 0.5);
  const right = Math.floor(Math.max(a.x, b.x) + 0.5) + 1;
  const top = Math.floor(Math.min(a.y, b.y) - 0.5);
  const bottom = Math.floor(Math.max(a.y, b.y) + 0.5) + 1;
  if (!(left >= 0 && top >= 0 && right <= width && bottom <= height)) return false;
  const above = top * (width + 1);
  const below = bottom * (width + 1);
  const toBottom = (blockedBefore[below + right] as number) - (blockedBefore[below + left] as number);
  return toBottom === (blockedBefore[above + right] as number) - (blockedBefore[above + left] as number);
}

function isSurrounded(terrain: Terrain, column: number, row: number): boolean {
  for (let y = row - 1; y <= row + 1; y++) {
    for (let x = column - 1; x <= column + 1; x++) if (cellAt(terrain, x, y) === BLOCKED) return false;
  }
  return true;
}

/** Everything beyond the edge is blocked, so the mover alone keeps every body on its land. */
export function cellAt(terrain: Terrain, column: number, row: number): number {
  if (column < 0 || row < 0 || column >= terrain.width || row >= terrain.height) return BLOCKED;
  return terrain.cells[row * terrain.width + column] ?? BLOCKED;
}

export function cellUnder(terrain: Terrain, at: Point): number {
  return cellAt(terrain, Math.floor(at.x), Math.floor(at.y));
}

export function centreOf(terrain: Terrain, cell: number): Point {
  return { x: (cell % terrain.width) + 0.5, y: Math.floor(cell / terrain.width) + 0.5 };
}

/** The rows with `.` for all ground and `#` for all that blocks. */
export function plainRows(rows: readonly string[]): string[] {
  return rows.map((row) => Array.from(row, (cell) => (GROUND_CELLS.includes(cell) ? "." : "#")).join(""));
}
