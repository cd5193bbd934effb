// A baked mesh, opened a tile at a time as searches reach it. Its polygons are rectangles on a grid of lanes, so
// their neighbours are looked up on that grid, and nothing has to be joined beforehand.

import { hashText } from "../../math/hash.ts";
import type { Point } from "../../math/vector.ts";
import type { Doorway } from "../doorways.ts";
import type { Terrain } from "../terrain.ts";
import type { BakedMesh } from "./baked.ts";
import { placeOfTile, unpackTile } from "./packing.ts";
import { laneStart, type Patch, TILE_LANES } from "./patches.ts";

export const NO_POLYGON = -1;

export interface Mesh {
  /** In tiles. */
  readonly columns: number;
  readonly rows: number;
  readonly packed: (string | undefined)[];
  readonly tiles: (OpenTile | undefined)[];
  /** A polygon is a place in this list. That depends on which tiles were opened first, so no result may. */
  readonly patches: Patch[];
}

interface OpenTile {
  readonly firstPolygon: number;
  /** For each square of two lanes, which of the tile's polygons covers it. */
  readonly covers: Int16Array;
}

/** A mesh is filed under the cells that it was baked from, so an edited map can never get a stale one. */
export function meshKey(rows: readonly string[], doorways: readonly Doorway[] = []): string {
  return hashText([...rows, ...doorways].join("\n"));
}

export function openMesh({ width, height }: Terrain, baked: BakedMesh): Mesh {
  const columns = Math.ceil((2 * width) / TILE_LANES);
  const rows = Math.ceil((2 * height) / TILE_LANES);
  const packed: Mesh["packed"] = Array.from({ length: columns * rows });
  for (const tile of baked) {
    const { column, row } = placeOfTile(tile);
    packed[row * columns + column] = tile;
  }
  return { columns, rows, packed, tiles: Array.from({ length: columns * rows }), patches: [] };
}

function openTile(mesh: Mesh, place: number): OpenTile {
  const packed = mesh.packed[place];
  const firstPolygon = mesh.patches.length;
  const covers = new Int16Array(TILE_LANES * TILE_LANES).fill(NO_POLYGON);
  for (const patch of packed ? unpackTile(packed).patches : []) {
    const inTile = mesh.patches.push(patch) - 1 - firstPolygon;
    for (let y = patch.top; y < patch.bottom; y++)
      for (let x = patch.left; x < patch.right; x++) covers[squareOf(x, y)] = inTile;
  }
  mesh.tiles[place] = { firstPolygon, covers };
  return mesh.tiles[place];
}

function squareOf(x: number, y: number): number {
  return (y & (TILE_LANES - 1)) * TILE_LANES + (x & (TILE_LANES - 1));
}

export function tileOfLane(lane: number): number {
  return (lane / TILE_LANES) | 0;
}

/** The polygon that covers the square where two lanes cross. */
export function polygonAt(mesh: Mesh, x: number, y: number): number {
  const column = tileOfLane(x);
  const row = tileOfLane(y);
  if (x < 0 || y < 0 || column >= mesh.columns || row >= mesh.rows) return NO_POLYGON;
  const place = row * mesh.columns + column;
  const tile = mesh.tiles[place] ?? openTile(mesh, place);
  const inTile = tile.covers[squareOf(x, y)] as number;
  return inTile === NO_POLYGON ? NO_POLYGON : tile.firstPolygon + inTile;
}

export function patchOf(mesh: Mesh, polygon: number): Patch {
  return mesh.patches[polygon] as Patch;
}

/** A polygon's edges, down its left side, along the bottom, up the right and back along the top. */
export interface Outline {
  count: number;
  /** The lanes at which each edge begins. It ends where the next does, and the first is repeated at the end. */
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  /** What lies across each. */
  readonly neighbours: Int32Array;
}

/** Four sides of eight lanes, and the repeat. */
const MOST_CORNERS = 33;

export function newOutline(): Outline {
  const list = (): Int32Array => new Int32Array(MOST_CORNERS);
  return { count: 0, xs: list(), ys: list(), neighbours: list() };
}

export function traceOutline(out: Outline, mesh: Mesh, { left, top, right, bottom }: Patch): void {
  out.count = 0;
  for (let y = top; y < bottom; y++) addEdge(out, left, y, polygonAt(mesh, left - 1, y), y === top);
  for (let x = left; x < right; x++) addEdge(out, x, bottom, polygonAt(mesh, x, bottom), x === left);
  for (let y = bottom; y > top; y--) addEdge(out, right, y, polygonAt(mesh, right, y - 1), y === bottom);
  for (let x = right; x > left; x--) addEdge(out, x, top, polygonAt(mesh, x - 1, top - 1), x === right);
  out.xs[out.count] = left;
  out.ys[out.count] = top;
}

function addEdge(out: Outline, x: number, y: number, neighbour: number, isCorner: boolean): void {
  if (!isCorner && out.neighbours[out.count - 1] === neighbour) return;
  out.xs[out.count] = x;
  out.ys[out.count] = y;
  out.neighbours[out.count++] = neighbour;
}

export function cornerOf(out: Point, { xs, ys }: Outline, edge: number): void {
  out.x = laneStart(xs[edge] as number);
  out.y = laneStart(ys[edge] as number);
}

/** Writes the ends of the edge that two neighbours share, in the order of the first one's outline. */
export function portalBetween(start: Point, end: Point, from: Patch, to: Patch): void {
  const left = Math.max(from.left, to.left);
  const right = Math.min(from.right, to.right);
  const top = Math.max(from.top, to.top);
  const bottom = Math.min(from.bottom, to.bottom);
  const isForward = to.right === from.left || to.top === from.bottom;
  start.x = laneStart(isForward ? left : right);
  start.y = laneStart(isForward ? top : bottom);
  end.x = laneStart(isForward ? right : left);
  end.y = laneStart(isForward ? bottom : top);
}
