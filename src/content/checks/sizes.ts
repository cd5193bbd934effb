// Limits on how much map a game has. They are counted on the files as they are, before any slower check.

import { errorAt, type Fault } from "../../faults/fault.ts";
import { isRecord, type Path, valueAt } from "../../faults/path.ts";
import { figure } from "../../faults/wording.ts";
import { MAX_SIDE } from "../schema/constants.ts";

const MAP_LIMITS = {
  areas: 512,
  /** Of all areas together, as in 512 of 64 × 64. Each session holds about 7 bytes for each. */
  cells: 512 * 64 * 64,
  /** Each step of a player is tested against all of their area's zones, portals and pickups. */
  objectsOnAMap: 2000,
  objects: 20_000,
  /** Under all doors and portals together. A session lists each door's cells, and the checks each portal's. */
  coveredCells: 250_000,
} as const;

interface Size {
  path: Path;
  amount: number;
}

export function* checkSizes(source: unknown): Generator<Fault> {
  const [areas = [], lands = []] = ["areas", "lands"].map((folder) =>
    entriesAt(source, [folder]).map(([id]) => [folder, id]),
  );
  if (areas.length > MAP_LIMITS.areas) {
    const limit = `A game has at most ${MAP_LIMITS.areas}`;
    yield errorAt(["areas"], `has ${figure(areas.length)} areas. ${limit}. Join some, or remove some.`);
  }
  const cells = areas.map((area) => ({
    path: [...area, "rows"],
    amount: cellsIn(valueAt(source, [...area, "rows"])),
  }));
  yield* checkTotal(cells, MAP_LIMITS.cells, "cells in its areas", "Make some smaller");

  const tables = [["home"], ...areas, ...lands].map((map) => [...map, "objects"]);
  const objects = tables.map((path) => ({ path, amount: entriesAt(source, path).length }));
  const crowded = objects.filter(({ amount }) => amount > MAP_LIMITS.objectsOnAMap);
  for (const { path, amount } of crowded) {
    const limit = `One map holds at most ${figure(MAP_LIMITS.objectsOnAMap)}`;
    yield errorAt(path, `has ${figure(amount)} objects. ${limit}. Place fewer, or split the map.`);
  }
  if (crowded.length > 0) return;
  yield* checkTotal(objects, MAP_LIMITS.objects, "objects", "Place fewer");

  const covers = tables.flatMap((table) =>
    entriesAt(source, table).map(([name, object]) => ({
      path: [...table, name, "rect"],
      amount: coverOf(object),
    })),
  );
  yield* checkTotal(
    covers,
    MAP_LIMITS.coveredCells,
    "cells under its doors and portals",
    "Make them smaller",
  );
}

/** The fault goes to the largest part. */
export function* checkTotal(parts: Size[], limit: number, what: string, fix: string): Generator<Fault> {
  const total = parts.reduce((sum, { amount }) => sum + amount, 0);
  if (total <= limit) return;
  const { path, amount } = parts.reduce((largest, part) => (part.amount > largest.amount ? part : largest));
  yield errorAt(
    path,
    `makes ${figure(amount)} of the game's ${figure(total)} ${what}. It can have at most ${figure(limit)}. ${fix}.`,
  );
}

function entriesAt(source: unknown, path: Path): [string, unknown][] {
  const table = valueAt(source, path);
  return isRecord(table) ? Object.entries(table) : [];
}

function cellsIn(rows: unknown): number {
  return Array.isArray(rows) && typeof rows[0] === "string" ? rows.length * rows[0].length : 0;
}

/** A rect that the schema will refuse counts for nothing. */
function coverOf(object: unknown): number {
  if (!isRecord(object) || (object.kind !== "door" && object.kind !== "portal")) return 0;
  const side = (index: number): number => {
    const length = valueAt(object.rect, [index]);
    return typeof length === "number" && length > 0 && length <= MAX_SIDE ? Math.ceil(length) : 0;
  };
  return side(2) * side(3);
}
