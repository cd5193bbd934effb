import type { Point } from "../math/vector.ts";

export const GROUND_CELLS = ".,=";
export const BLOCKED_CELLS = "#T~";

/** Those of the blocked cells that nothing can be seen or struck through. */
const OPAQUE_CELLS = "#T";

export const BLOCKED = 0;
export const GROUND = 1;
/** Ground with ground on all eight sides, where the mover has no wall to look for. */
export const OPEN = 2;

/** In `opaque`, rock and trees are 1. Shut doors are this and up, so that two which touch can be told apart. */
export const SHUT_DOOR = 2;

const CELL_BY_CODE = Uint8Array.from({ length: 128 }, (_, code) =>
  GROUND_CELLS.includes(String.fromCharCode(code)) ? GROUND : BLOCKED,
);

export interface Terrain {
  readonly width: number;
  readonly height: number;
  readonly cells: Uint8Array;
  /** By cell: 0 unless it stops a line of sight. */
  readonly opaque: Uint8Array;
  /** For each corner of a cell, how many blocked cells lie above it and to its left. */
  readonly blockedBefore: Int32Array;
}

/** `doorCells` are ground that is blocked for now. doorways.ts opens them. */
export function compileTerrain(rows: readonly string[], doorCells: readonly number[] = []): Terrain {
  const width = rows[0]?.length ?? 0;
  const text = rows.join("");
  const cells = new Uint8Array(text.length);
  const opaque = new Uint8Array(text.length);
  for (let cell = 0; cell < cells.length; cell++) {
    cells[cell] = CELL_BY_CODE[text.charCodeAt(cell)] ?? BLOCKED;
    if (cells[cell] === BLOCKED && OPAQUE_CELLS.includes(text.charAt(cell))) opaque[cell] = 1;
  }
  for (const cell of doorCells) cells[cell] = BLOCKED;
  const terrain = { width, height: rows.length, cells, opaque, blockedBefore: countBlocked(cells, width) };
  for (let row = 1; row < terrain.height - 1; row++) {
    for (let column = 1; column < width - 1; column++) {
      if (blockedWithin(terrain, column - 1, row - 1, column + 2, row + 2) === 0)
        cells[row * width + column] = OPEN;
    }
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
export function isAllGround(terrain: Terrain, a: Point, b: Point): boolean {
  const { width, height } = terrain;
  const left = Math.floor(Math.min(a.x, b.x) - 0.5);
  const right = Math.floor(Math.max(a.x, b.x) + 0.5) + 1;
  const top = Math.floor(Math.min(a.y, b.y) - 0.5);
  const bottom = Math.floor(Math.max(a.y, b.y) + 0.5) + 1;
  if (!(left >= 0 && top >= 0 && right <= width && bottom <= height)) return false;
  return blockedWithin(terrain, left, top, right, bottom) === 0;
}

/** How many cells are blocked in a box, which is given by its edges and lies on the map. */
function blockedWithin(terrain: Terrain, left: number, top: number, right: number, bottom: number): number {
  const { width, blockedBefore } = terrain;
  const above = top * (width + 1);
  const below = bottom * (width + 1);
  const toBottom = (blockedBefore[below + right] as number) - (blockedBefore[below + left] as number);
  return toBottom - ((blockedBefore[above + right] as number) - (blockedBefore[above + left] as number));
}

/** Everything beyond the edge is blocked, so the mover alone keeps every body on its map. */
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
