// The core's part of a snapshot: a few values as JSON, and every entity in one string of bytes.

import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { point } from "../../math/vector.ts";
import type { Area } from "../area.ts";
import { classNamed } from "../definitions/class.ts";
import type { EntityType } from "../definitions/index.ts";
import { addEntity } from "../entities.ts";
import { type Entity, newNpc, newPlayer } from "../entity.ts";
import { type EntityId, idAt, type Numbering, playerId } from "../ids.ts";
import { emptyKit } from "../inventory.ts";
import { ENEMIES_TEAM, FIRST_TEAMS } from "../teams.ts";
import { areaAt, listVisitedAreas, type World, type WorldRecord } from "../world.ts";
import { restoreArea, type SavedArea, saveArea } from "./area-format.ts";
import { serializeEntity } from "./entity-format.ts";
import { readProjectiles, writeProjectiles } from "./projectile-format.ts";
import { entryAt, type Stream, StreamReader, StreamWriter } from "./stream.ts";
import { npcTypeFor, type SavedType, saveType } from "./type-table.ts";

export interface SavedCore {
  tick: number;
  nowMs: number;
  record: WorldRecord;
  strikeCount: number;
  dropCount: number;
  projectileCount: number;
  wiped: boolean;
  teams: readonly string[];
  numbering: Numbering;
  areas: SavedArea[];
  /** The players' type, and then each type that an NPC has. */
  types: SavedType[];
  texts: string[];
  /** Base64, of a stream: their number, and then for each its type, area, index, id, team and fields. The projectiles follow. */
  entities: string;
}

/** A world as it was saved, and what its types were then. Under changed content, give it to `carryOver`. */
export interface Restored {
  world: World;
  savedTypes: ReadonlyMap<EntityType, Pick<SavedType, "hp">>;
  /** The names of the areas that it had. */
  savedAreas: readonly string[];
}

const USUAL_TEAM = FIRST_TEAMS.indexOf(ENEMIES_TEAM);

/**
 * Reads all that it needs of the world now. The function that it returns does the rest, at any later time, and gives
 * a `SavedCore` as JSON without its closing brace.
 */
export function captureCore(world: World): () => string {
  const { tick, nowMs, record, strikeCount, dropCount, projectileCount, wiped, teams, numbering } = world;
  const { rules, players, enemies, followers } = world;
  const areas = world.areas.filter((area) => area !== null);
  const areaPlaces = new Map(areas.map((area, place) => [area, place]));
  const stream = new StreamWriter(tick);
  const places = new Map([[rules.player, 0]]);
  // A player's abilities are saved by their ids.
  const types = [saveType({ ...rules.player, abilities: [] })];
  stream.number(world.byId.size);
  const write = (entity: Entity): void => {
    const { type, area, index } = entity;
    let place = places.get(type);
    if (place === undefined) {
      place = types.push(saveType(type)) - 1;
      places.set(type, place);
    }
    stream.number(place);
    stream.number(areaPlaces.get(area) as number, 1);
    stream.number(index);
    stream.number(entity.id, usualId(place, area, index));
    stream.number(entity.teamIndex, USUAL_TEAM);
    serializeEntity(stream, rules, entity, types[place] as SavedType);
  };
  for (const entities of [players, enemies, followers]) entities.forEach(write);
  writeProjectiles(stream, world);
  const values = JSON.stringify({
    ...{ tick, nowMs, record, strikeCount, dropCount, projectileCount, wiped, teams, numbering },
    areas: areas.map((area) => saveArea(area, area.numbering !== numbering)),
    types,
  } satisfies Omit<SavedCore, "texts" | "entities">);
  return () => {
    const { bytes, texts } = stream.finish();
    // Base64 needs no escapes, and `JSON.stringify` would take long to find that out.
    return `${values.slice(0, -1)},"texts":${JSON.stringify(texts)},"entities":"${toBase64(bytes)}"`;
  };
}

/** Fills in a world that has no entity yet, and whose modules have put their areas back. */
export function restoreCore(world: World, saved: SavedCore): Restored {
  const { rules } = world;
  world.tick = saved.tick;
  world.nowMs = saved.nowMs;
  world.strikeCount = saved.strikeCount;
  world.dropCount = saved.dropCount;
  world.projectileCount = saved.projectileCount;
  world.wiped = saved.wiped;
  world.teams = saved.teams;
  if (saved.numbering.firstId !== world.numbering.firstId)
    throw new Error("The content numbers its enemies anew.");
  world.numbering.nextIndex = saved.numbering.nextIndex;
  const areas = new Map(world.areas.flatMap((area) => (area ? [[area.name, area]] : [])));
  for (const state of saved.areas) {
    const area = areas.get(state.name);
    if (area) restoreArea(area, state);
  }
  listVisitedAreas(world);
  const types = saved.types.map(({ id }, place) => (place === 0 ? rules.player : npcTypeFor(rules, id)));
  const stream: Stream = new StreamReader(saved.tick, fromBase64(saved.entities), saved.texts);
  for (let left = stream.number(0); left > 0; left--) {
    const place = stream.number(0);
    const { name } = entryAt(saved.areas, stream.number(0, 1));
    if (place === 0 && !areas.has(name))
      throw new Error(`The content has no area "${name}", where a player is.`);
    // An NPC goes with its area, but must still be read, to reach those that follow it.
    const area = areas.get(name) ?? areaAt(world, rules.start.area);
    const index = stream.number(0);
    const id = stream.number(0, usualId(place, area, index));
    const team = entryAt(saved.teams, stream.number(0, USUAL_TEAM));
    const identity = { id, index, team, type: entryAt(types, place), area };
    const entity =
      place === 0
        ? newPlayer(identity, point(), emptyKit(), classNamed(rules, null))
        : newNpc(identity, point());
    serializeEntity(stream, rules, entity, entryAt(saved.types, place));
    if (areas.has(name)) addEntity(world, entity);
  }
  readProjectiles(stream, world);
  return {
    world,
    savedTypes: new Map(types.map((type, place) => [type, entryAt(saved.types, place)])),
    savedAreas: saved.areas.map(({ name }) => name),
  };
}

/** It differs for an NPC that has changed its area, and for a follower. */
function usualId(typePlace: number, { numbering }: Area, index: number): EntityId {
  return typePlace === 0 ? playerId(index) : idAt(numbering, index);
}
