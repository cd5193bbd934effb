// The core's part of a snapshot: a few values as JSON, and every entity in one string of bytes.

import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { point } from "../../math/vector.ts";
import type { EntityType } from "../definitions/index.ts";
import { addEntity } from "../entities.ts";
import { newNpc, newPlayer, type Team } from "../entity.ts";
import { type EntityId, npcId, playerId } from "../ids.ts";
import { emptyKit } from "../inventory.ts";
import { areaAt, type World, type WorldRecord } from "../world.ts";
import { serializeEntity } from "./entity-format.ts";
import { entryAt, type Stream, StreamReader, StreamWriter } from "./stream.ts";
import { npcTypeFor, type SavedType, saveType } from "./type-table.ts";

export interface SavedCore {
  tick: number;
  nowMs: number;
  record: WorldRecord;
  strikeCount: number;
  areas: ({ open: boolean; nextIndex: number } | null)[];
  /** The players' type, and then each type that an NPC has. */
  types: SavedType[];
  texts: string[];
  /** Base64, of a stream: their number, and then for each its type, area, index, id and fields. */
  entities: string;
}

/** A world as it was saved, and what its types were then. Under changed content, give it to `carryOver`. */
export interface Restored {
  world: World;
  savedTypes: ReadonlyMap<EntityType, Pick<SavedType, "hp">>;
}

export function saveCore(world: World): SavedCore {
  const { tick, nowMs, record, strikeCount, rules, players, enemies, followers } = world;
  const stream = new StreamWriter(tick);
  const places = new Map([[rules.player, 0]]);
  const types = [saveType(rules.player)];
  stream.number(world.byId.size);
  for (const entity of [...players, ...enemies, ...followers]) {
    const { type, area, index } = entity;
    if (!places.has(type)) places.set(type, types.push(saveType(type)) - 1);
    const place = stream.number(places.get(type) as number);
    stream.number(area.index, 1);
    stream.number(index);
    stream.number(entity.id, usualId(world, place, area.index, index));
    stream.flag(entity.team === "players");
    serializeEntity(stream, entity, types[place] as SavedType);
  }
  const { bytes, texts } = stream.finish();
  const areas = world.areas.map((area) => area && { open: area.open, nextIndex: area.nextIndex });
  return { tick, nowMs, record, strikeCount, areas, types, texts, entities: toBase64(bytes) };
}

/** Fills in a world that has no entity yet, and whose modules have put their areas back. */
export function restoreCore(world: World, saved: SavedCore): Restored {
  const { rules } = world;
  world.tick = saved.tick;
  world.nowMs = saved.nowMs;
  world.strikeCount = saved.strikeCount;
  for (const [index, state] of saved.areas.entries()) {
    if (!state) continue;
    areaAt(world, index).open = state.open;
    areaAt(world, index).nextIndex = state.nextIndex;
  }
  const types = saved.types.map(({ id }, place) => (place === 0 ? rules.player : npcTypeFor(rules, id)));
  const stream: Stream = new StreamReader(saved.tick, fromBase64(saved.entities), saved.texts);
  for (let left = stream.number(0); left > 0; left--) {
    const place = stream.number(0);
    const area = areaAt(world, stream.number(0, 1));
    const index = stream.number(0);
    const id = stream.number(0, usualId(world, place, area.index, index));
    const team: Team = stream.flag(false) ? "players" : "enemies";
    const identity = { id, index, team, type: entryAt(types, place), area };
    const entity = place === 0 ? newPlayer(identity, point(), emptyKit()) : newNpc(identity, point());
    serializeEntity(stream, entity, entryAt(saved.types, place));
    addEntity(world, entity);
  }
  return { world, savedTypes: new Map(types.map((type, place) => [type, entryAt(saved.types, place)])) };
}

/** Only a follower's differs, since it keeps its id from area to area. */
function usualId(world: World, typePlace: number, area: number, index: number): EntityId {
  return typePlace === 0 ? playerId(index) : npcId(world.areas.length, area, index);
}
