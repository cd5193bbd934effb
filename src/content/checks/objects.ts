// That each object lies on its map's ground, and that what it names exists. A worker checks these as it starts, so
// they look only at the cells that an object covers.

import { errorAt, type Fault, faultsUnder } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { figure, show } from "../../faults/wording.ts";
import { doorwayOf } from "../../sim/map/doorways.ts";
import { GROUND_CELLS } from "../../sim/map/terrain.ts";
import type { Rect } from "../../sim/math/rect.ts";
import { BANDS } from "../../sim/modules/tide/definitions.ts";
import { HOME_AREA } from "../compile/areas.ts";
import type { Draft } from "../draft.ts";
import type { Content } from "../schema/content.ts";
import {
  cellOf,
  type DraftObject,
  describeSize,
  type GameMap,
  isWalkable,
  neighboursOf,
  obstacleAt,
  type Position,
} from "./maps.ts";
import { type Atlas, checkClearOfDoors, checkPlace, DOCK_NAME } from "./places.ts";
import { unknownId } from "./reference.ts";
import { draftBag } from "./supply.ts";

export function* checkMaps(atlas: Atlas): Generator<Fault> {
  for (const map of atlas.maps) {
    if (map.kind === "area" && (map.id === HOME_AREA || DOCK_NAME.test(map.id)))
      yield errorAt(map.path, `is named ${show(map.id)}, which Tidehost reserves. Rename it.`);
    yield* faultsUnder(map.path, checkObjects(atlas, map));
  }
}

/** Paths start at the map. */
export function* checkObjects(atlas: Atlas, map: GameMap): Generator<Fault> {
  for (const [name, object] of map.objects) {
    const faults = [...checkFields(atlas, map, name, object), ...checkGround(map, object)];
    yield* faultsUnder(["objects", name], faults);
  }
  yield* checkSolids(atlas.content, map);
  yield* checkDoors(map);
  const spawn = map.kind === "home" ? atlas.content.home?.spawn : undefined;
  yield* checkClearOfDoors(map, ["spawn"], spawn, spawn);
}

function* checkFields(atlas: Atlas, map: GameMap, name: string, object: DraftObject): Generator<Fault> {
  const { content, written } = atlas;
  switch (object.kind) {
    case "spawn": {
      yield* unknownId(["type"], object.type, content.enemies, "an enemy");
      const [at, rect] = ["at", "rect"].map((key) => written.has([...map.path, "objects", name, key]));
      if (at && rect) yield errorAt([], 'has both "at" and "rect". Remove one.');
      if (!at && !rect) yield errorAt([], 'has neither "at" nor "rect". Give one, to say where they stand.');
      return;
    }
    case "door":
      return yield* unknownId(["key"], object.key, content.items, "an item");
    case "portal":
      return yield* checkPlace(atlas, ["to"], object.to, map);
    case "pickup":
      yield* unknownId(["item"], object.item, content.items, "an item");
      if (!written.isDoubtful(["world", "bag"])) yield* checkFit(content, object.item, object.count);
  }
}

/** A pickup is taken whole or not at all. */
function* checkFit(content: Draft<Content>, item = "", count = 0): Generator<Fault> {
  const kind = content.items?.[item]?.kind;
  const { slots, maxStack } = draftBag(content);
  const room = slots * (kind === "resource" ? maxStack : 1);
  if (!kind || count <= room) return;
  yield errorAt(
    ["count"],
    `is ${count}, but an empty bag holds ${figure(room)} of ${show(item)}, so nobody could take it. ` +
      "Split it up, or make the bag larger in world.json.",
  );
}

function* checkGround({ rows }: GameMap, { at, rect }: DraftObject): Generator<Fault> {
  if (!rows) return;
  const obstacle = at && obstacleAt(rows, at);
  if (obstacle) yield errorAt(["at"], `is ${show(at)}, which ${obstacle}`);
  if (!rect) return;
  const [x, y, width, height] = rect;
  if (x < 0 || y < 0 || x + width > (rows[0]?.length ?? 0) || y + height > rows.length) {
    yield errorAt(
      ["rect"],
      `is ${show(rect)}, which reaches off the map. ${describeSize(rows)} A rect is [x, y, width, height].`,
    );
  } else if (groundIn(rows, rect).next().done) {
    yield errorAt(["rect"], `is ${show(rect)}, which has no ground in it. Move it onto ground.`);
  }
}

const ANY_GROUND = new RegExp(`[${GROUND_CELLS}]`, "g");

/** The cells of ground that a rect overlaps. It is lazy, since a zone may cover a whole map and the first will do. */
function* groundIn(rows: readonly string[], [x, y, width, height]: Rect): Generator<number> {
  const left = Math.max(0, Math.floor(x));
  const right = Math.max(0, Math.ceil(x + width));
  for (let row = Math.max(0, Math.floor(y)); row < Math.min(rows.length, y + height); row++) {
    const text = rows[row] as string;
    for (const { index } of text.slice(left, right).matchAll(ANY_GROUND))
      yield row * text.length + left + index;
  }
}

/** A solid prop takes its whole cell. It may stand in a rect, so long as that has other ground. */
function* checkSolids(content: Draft<Content>, map: GameMap): Generator<Fault> {
  const { rows, solids, objects } = map;
  if (!rows || solids.size === 0) return;
  const buried = new Map<string, string>();
  const bury = (cell: number | undefined, what: string, own?: string): void => {
    const prop = solids.get(cell ?? -1);
    if (prop !== undefined && prop !== own && !buried.has(prop)) buried.set(prop, what);
  };
  for (const [what, at] of landmarksOf(content, map)) bury(at && cellOf(map, at), what);
  for (const [name, { kind, at, rect }] of objects) {
    if (at) bury(cellOf(map, at), `the ${kind} ${show(name)}`, name);
    if (rect && !hasFreeGround(map, rect))
      bury(groundIn(rows, rect).next().value, `the last ground of the ${kind} ${show(name)}`);
  }
  for (const [prop, what] of buried) {
    const path: Path = ["objects", prop, "at"];
    yield errorAt(
      path,
      `is ${show(objects.get(prop)?.at)}, where this solid prop blocks ${what}. Move one of them.`,
    );
  }
}

function hasFreeGround({ rows = [], solids }: GameMap, rect: Rect): boolean {
  for (const cell of groundIn(rows, rect)) if (!solids.has(cell)) return true;
  return false;
}

/** The points of home or a land, other than its objects, where a body must be able to stand. */
function landmarksOf(
  { home, lands }: Draft<Content>,
  { kind, id }: GameMap,
): [string, Position | undefined][] {
  if (kind === "area") return [];
  const land = kind === "land" ? lands?.[id] : undefined;
  const docks = land ? [land.dock ?? {}] : (home?.docks ?? []);
  const posts = BANDS.flatMap((band) => (land?.posts?.[band] ?? []) as Position[]);
  return [
    ["the spawn", land ? undefined : home?.spawn],
    ...docks.map(({ at }): [string, Position | undefined] => ["a dock", at]),
    ...docks.map((dock): [string, Position | undefined] => ["a dock's deposit point", dock.depositPoint]),
    ...posts.map((at): [string, Position] => ["a guard's post", at]),
  ];
}

/** A body that a door shuts on leaves by the ground beside it, or beside the doors that touch it. */
function* checkDoors(map: GameMap): Generator<Fault> {
  const doors = [...map.objects].flatMap(([name, { kind, rect }]) => {
    if (kind !== "door" || !rect) return [];
    return [{ name, rect, cells: doorwayOf(map.rows ?? [], rect).filter((cell) => isWalkable(map, cell)) }];
  });
  const covered = new Set(doors.flatMap(({ cells }) => cells));
  const isExit = (cell: number): boolean => !covered.has(cell) && isWalkable(map, cell);
  const escapable = new Set([...covered].filter((cell) => neighboursOf(map, cell).some(isExit)));
  // A set's loop takes in what is added to it, so this is a flood fill.
  for (const cell of escapable)
    for (const next of neighboursOf(map, cell)) if (covered.has(next)) escapable.add(next);
  for (const { name, rect, cells } of doors) {
    if (cells.length === 0 || cells.some((cell) => escapable.has(cell))) continue;
    yield errorAt(
      ["objects", name, "rect"],
      `is ${show(rect)}, which leaves no ground beside the door. A body that it shuts on would have nowhere to go. ` +
        "Make it smaller, or open a cell next to it.",
    );
  }
}
