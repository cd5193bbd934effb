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
}

export function compileTerrain(rows: readonly string[]): Terrain {
  const width = rows[0]?.length ?? 0;
  const cells = Uint8Array.from(rows.join(""), (cell) => (GROUND_CELLS.includes(cell) ? GROUND : BLOCKED));
  const terrain = { width, height: rows.length, cells };
  for (let cell = 0; cell < cells.length; cell++) {
    if (isSurrounded(terrain, cell % width, Math.floor(cell / width))) cells[cell] = OPEN;
  }
  return terrain;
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
