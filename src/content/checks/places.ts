// That the start, and the far end of each portal, is somewhere to stand.

import { errorAt, type Fault } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { counted, didYouMean, show } from "../../faults/wording.ts";
import { doorwayOf } from "../../sim/map/doorways.ts";
import { HOME_AREA } from "../compile/areas.ts";
import type { Draft } from "../draft.ts";
import type { PlaceContent } from "../schema/area.ts";
import type { Content } from "../schema/content.ts";
import type { Written } from "../written.ts";
import { cellOf, type GameMap, mapsOf, obstacleAt, type Position, positionOf } from "./maps.ts";

/** Every map of a game, for looking places up in. */
export interface Atlas {
  content: Draft<Content>;
  written: Written;
  maps: GameMap[];
  /** Home and the areas, by the name that a place has for each. */
  fixed: Map<string, GameMap>;
  lands: GameMap[];
  /** A guess at what was meant reads every name, so thousands of faults cannot each have one. */
  guessesLeft: number;
}

const MAX_GUESSES = 500;

export function atlasOf(content: Draft<Content>, written: Written): Atlas {
  const maps = mapsOf(content);
  const fixed = new Map(maps.filter(({ kind }) => kind !== "land").map((map) => [map.id, map]));
  return {
    content,
    written,
    maps,
    fixed,
    lands: maps.filter(({ kind }) => kind === "land"),
    guessesLeft: MAX_GUESSES,
  };
}

export function mayGuess(atlas: Atlas): boolean {
  return atlas.guessesLeft-- > 0;
}

/** A sentence to append, with its leading space. */
function fixFor(atlas: Atlas, name: string, tables: ReadonlyMap<string, unknown>[]): string {
  const known = mayGuess(atlas) ? [...new Set(tables.flatMap((table) => [...table.keys()]))] : [];
  return didYouMean(name, known) || " Add one, or name another.";
}

export const DOCK_NAME = /^dock-(0|[1-9]\d*)$/;

export type Place = Draft<PlaceContent>;

export function partsOf(place: Place): { area: string; object?: string } {
  if (typeof place !== "string") return { area: place.area ?? "" };
  const dot = place.indexOf(".");
  return dot < 0 ? { area: place } : { area: place.slice(0, dot), object: place.slice(dot + 1) };
}

/** Where a place is on a map, if the map has it. */
export function positionIn(map: GameMap, place: Place): Position | undefined {
  if (typeof place !== "string") return [place.x ?? 0, place.y ?? 0];
  return positionOf(map.objects.get(partsOf(place).object ?? "") ?? {});
}

export function isDock({ content, written }: Atlas, area: string): boolean {
  return DOCK_NAME.test(area) && (content.tide !== undefined || written.has(["tide"]));
}

/** `from` is the map that names the place. */
export function* checkPlace(atlas: Atlas, path: Path, place?: Place, from?: GameMap): Generator<Fault> {
  if (place === undefined) return;
  const { area } = partsOf(place);
  const map = atlas.fixed.get(area);
  const cause = isDock(atlas, area)
    ? whyNotOnALand(atlas, place)
    : map
      ? whyNotOn(atlas, map, place)
      : whyNoArea(atlas, place, from);
  if (cause) yield errorAt(path, `is ${show(place)}, ${cause}`);
}

function whyNoArea(atlas: Atlas, place: Place, from?: GameMap): string | undefined {
  const { fixed, written } = atlas;
  const { area, object } = partsOf(place);
  if (written.isMalformed(area === HOME_AREA ? ["home"] : ["areas"])) return undefined;
  const isBare = typeof place === "string" && object === undefined;
  if (!isBare) return `but there is no area ${show(area)}.${fixFor(atlas, area, [fixed])}`;
  const owner = [from, ...fixed.values()].find((map) => map?.kind !== "land" && map?.objects.has(area));
  const fix = owner ? `Did you mean ${show(`${owner.id}.${area}`)}?` : PLACE_FORMS;
  return `which names no area. ${fix}`;
}

const PLACE_FORMS = 'Write "area.object", or { "area", "x", "y" }.';

function whyNotOn(atlas: Atlas, map: GameMap, place: Place): string | undefined {
  if (typeof place !== "string") {
    const obstacle = whyNoFooting(map, [place.x ?? 0, place.y ?? 0]);
    return obstacle && `which ${obstacle}`;
  }
  const { object } = partsOf(place);
  if (object === undefined) return `which is a whole area. ${PLACE_FORMS}`;
  if (hasPlace(atlas, map, place)) return undefined;
  const fix = fixFor(atlas, object, [map.objects]);
  return `but ${show(map.id)} has no object ${show(object)}.${fix}`;
}

/** An object that is itself in a wall is told so in its own file, and counts as a place here. */
function hasPlace({ written }: Atlas, map: GameMap, place: Place): boolean {
  if (typeof place !== "string") return !whyNoFooting(map, [place.x ?? 0, place.y ?? 0]);
  return map.objects.has(partsOf(place).object ?? "") || written.isMalformed([...map.path, "objects"]);
}

function whyNoFooting(map: GameMap, at: Position): string | undefined {
  const prop = map.solids.get(cellOf(map, at) ?? -1);
  if (prop !== undefined) return `is in the solid prop ${show(prop)}. Move one of them.`;
  return map.rows && obstacleAt(map.rows, at);
}

/** Any land can lie at any dock, so it is enough that one of them has the place. */
function whyNotOnALand(atlas: Atlas, place: Place): string | undefined {
  const { content, written, lands } = atlas;
  const { area, object } = partsOf(place);
  const docks = content.home?.docks?.length;
  if (docks && Number(DOCK_NAME.exec(area)?.[1]) >= docks)
    return `but home has ${counted(docks, "dock")}, numbered from 0. Add one, or name another.`;
  if (written.isMalformed(["lands"]) || lands.some((land) => hasPlace(atlas, land, place))) return undefined;
  if (typeof place !== "string") return "where no land has ground. Move it onto the ground of one.";
  if (object === undefined) return `which is a whole area. ${PLACE_FORMS}`;
  const tables = lands.map(({ objects }) => objects);
  return `but no land has an object ${show(object)}.${fixFor(atlas, object, tables)}`;
}

export function* checkStart(atlas: Atlas): Generator<Fault> {
  const { content, written, fixed } = atlas;
  const path = ["world", "start"];
  const start = content.world?.start;
  if (start === undefined) {
    if (written.has(path) || written.has(["home"])) return;
    const example = `as in { "start": ${show(firstPlaceIn(atlas))} }`;
    yield written.has(["world"])
      ? errorAt(path, `is missing. Name the place where players begin, ${example}.`)
      : errorAt(["world"], `is missing. It names the place where players begin, ${example}.`);
  } else if (isDock(atlas, partsOf(start).area)) {
    yield errorAt(
      path,
      `is ${show(start)}, on a land that the tide takes away. Start at home or in an area.`,
    );
  } else {
    yield* checkPlace(atlas, path, start);
    const map = fixed.get(partsOf(start).area);
    if (map) yield* checkClearOfDoors(map, path, start, positionIn(map, start));
  }
}

function firstPlaceIn({ fixed }: Atlas): string {
  for (const { id, objects } of fixed.values())
    for (const [name, { kind }] of objects) if (kind === "point") return `${id}.${name}`;
  return "area.object";
}

/** `value` is what the file has at `path`. */
export function* checkClearOfDoors(
  map: GameMap,
  path: Path,
  value: unknown,
  at?: Position,
): Generator<Fault> {
  const cell = at && cellOf(map, at);
  if (cell === undefined) return;
  for (const [name, door] of map.objects) {
    if (door.kind !== "door" || door.open !== false || !door.rect) continue;
    if (!doorwayOf(map.rows ?? [], door.rect).includes(cell)) continue;
    yield errorAt(
      path,
      `is ${show(value)}, which is in the shut door ${show(name)}. Move it, or open the door.`,
    );
    return;
  }
}
