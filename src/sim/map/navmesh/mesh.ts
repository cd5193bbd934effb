// A baked mesh, opened a tile at a time as searches reach it. Its polygons are rectangles on a grid of lanes, so
// their neighbours can be looked up on that grid, and nothing has to be joined beforehand.

import { hashText } from "../../math/hash.ts";
import type { Point } from "../../math/vector.ts";
import type { Doorway } from "../doorways.ts";
import type { Terrain } from "../terrain.ts";
import type { BakedMesh } from "./baked.ts";
import { placeOfTile, unpackTile } from "./packing.ts";
import { laneStart, type Patch, TILE_LANES } from "./patches.ts";

export const NO_POLYGON = -1;

/** In `covers`, where the tile is not open yet. No polygon has this number. */
const UNOPENED = 0;

export interface Mesh {
  /** In tiles. */
  readonly columns: number;
  readonly packed: (string | undefined)[];
  /** The polygon on each square of two lanes, row by row. The squares of the map's very edge have none. */
  readonly covers: Int32Array;
  readonly lanesAcross: number;
  /** A polygon is a place in this list. That depends on which tiles were opened first, so no result may. */
  readonly patches: Patch[];
  /** What links.ts has worked out so far. A first link of 0 is one that it has not. */
  firstLinks: Int32Array;
  links: Int32Array;
  linkCount: number;
}

/** A mesh is filed under the cells that it was baked from, so an edited map can never get a stale one. */
export function meshKey(rows: readonly string[], doorways: readonly Doorway[] = []): string {
  return hashText([...rows, ...doorways].join("\n"));
}

export function openMesh({ width, height }: Terrain, baked: BakedMesh): Mesh {
  const lanesAcross = 2 * width + 1;
  const columns = tileOfLane(2 * width) + 1;
  const packed: Mesh["packed"] = [];
  for (const tile of baked) {
    const { column, row } = placeOfTile(tile);
    packed[row * columns + column] = tile;
  }
  return {
    columns,
    packed,
    covers: new Int32Array(lanesAcross * (2 * height + 1)),
    lanesAcross,
    patches: [{ left: 0, top: 0, right: 0, bottom: 0 }],
    firstLinks: new Int32Array(0),
    links: new Int32Array(0),
    linkCount: 1,
  };
}

function openTile(
  { columns, packed, covers, lanesAcross, patches }: Mesh,
  column: number,
  row: number,
): void {
  const left = column * TILE_LANES;
  const right = Math.min(left + TILE_LANES, lanesAcross);
  for (let y = row * TILE_LANES; y < (row + 1) * TILE_LANES; y++)
    covers.fill(NO_POLYGON, y * lanesAcross + left, y * lanesAcross + right);
  const tile = packed[row * columns + column];
  for (const patch of tile ? unpackTile(tile).patches : [])
    cover(covers, lanesAcross, patch, patches.push(patch) - 1);
}

function cover(
  covers: Int32Array,
  lanesAcross: number,
  { left, top, right, bottom }: Patch,
  polygon: number,
): void {
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) covers[y * lanesAcross + x] = polygon;
}

export function tileOfLane(lane: number): number {
  return (lane / TILE_LANES) | 0;
}

/** The polygon that covers the square where two lanes of the map cross. */
export function polygonAt(mesh: Mesh, x: number, y: number): number {
  const square = y * mesh.lanesAcross + x;
  if (mesh.covers[square] === UNOPENED) openTile(mesh, tileOfLane(x), tileOfLane(y));
  return mesh.covers[square] as number;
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
