// Areas, home and lands as the checks see them: cells, and the objects on them.

import type { Path } from "../../faults/path.ts";
import { GROUND_CELLS } from "../../sim/map/terrain.ts";
import type { Rect } from "../../sim/math/rect.ts";
import { HOME_AREA } from "../compile/areas.ts";
import { type Draft, entriesOf } from "../draft.ts";
import type { AreaContent, ObjectContent } from "../schema/area.ts";
import type { Content } from "../schema/content.ts";

export type Position = readonly [x: number, y: number];
export type DraftObject = Draft<ObjectContent> & { at?: Position; rect?: Rect };

export interface GameMap {
  kind: "area" | "home" | "land";
  id: string;
  path: Path;
  /** Absent if they are malformed. */
  rows?: readonly string[];
  objects: Map<string, DraftObject>;
  /** The name of the first solid prop in each cell that has one. */
  solids: Map<number, string>;
}

export function mapsOf({ areas, home, lands }: Draft<Content>): GameMap[] {
  return [
    ...(home ? [mapOf("home", HOME_AREA, ["home"], home)] : []),
    ...entriesOf(areas).map(([id, area]) => mapOf("area", id, ["areas", id], area)),
    ...entriesOf(lands).map(([id, land]) => mapOf("land", id, ["lands", id], land)),
  ];
}

function mapOf(
  kind: GameMap["kind"],
  id: string,
  path: Path,
  { rows, objects }: Draft<Pick<AreaContent, "rows" | "objects">>,
): GameMap {
  const map: GameMap = { kind, id, path, rows, objects: new Map(entriesOf(objects)), solids: new Map() };
  for (const [name, object] of map.objects) {
    if (object.kind !== "prop" || !object.solid || !object.at) continue;
    const cell = cellOf(map, object.at);
    if (cell !== undefined && !map.solids.has(cell)) map.solids.set(cell, name);
  }
  return map;
}

export function widthOf({ rows }: GameMap): number {
  return rows?.[0]?.length ?? 0;
}

/** Nothing, for a point that is off the map. */
export function cellOf(map: GameMap, [x, y]: Position): number | undefined {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  return map.rows?.[row]?.[column] === undefined ? undefined : row * widthOf(map) + column;
}

/** Ground with no solid prop on it. Doors are taken to be open. */
export function isWalkable(map: GameMap, cell: number): boolean {
  const width = widthOf(map);
  const symbol = map.rows?.[Math.floor(cell / width)]?.[cell % width];
  return symbol !== undefined && GROUND_CELLS.includes(symbol) && !map.solids.has(cell);
}

/** Along its row and its column. Those above the map's top or below its bottom are not walkable. */
export function neighboursOf(map: GameMap, cell: number): number[] {
  const width = widthOf(map);
  const cells = [cell - width, cell + width];
  if (cell % width > 0) cells.push(cell - 1);
  if (cell % width < width - 1) cells.push(cell + 1);
  return cells;
}

/** Its point, or the centre of its rect. */
export function positionOf({ at, rect }: DraftObject): Position | undefined {
  return rect ? [rect[0] + rect[2] / 2, rect[1] + rect[3] / 2] : at;
}

const OBSTACLES: Record<string, string> = { "#": "rock", T: "trees", "~": "water" };

/** Why the map's own cells let nobody stand on a point, if they do not. It reads on from "which". */
export function obstacleAt(rows: readonly string[], [x, y]: Position): string | undefined {
  const symbol = rows[Math.floor(y)]?.[Math.floor(x)];
  if (symbol === undefined) return `is off the map. ${describeSize(rows)}`;
  return OBSTACLES[symbol] && `is in ${OBSTACLES[symbol]}. Move it onto ground.`;
}

export function describeSize(rows: readonly string[]): string {
  return `The map is ${rows[0]?.length} cells wide and ${rows.length} high.`;
}
