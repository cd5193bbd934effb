// Delta compression. The encoder keeps what each group of viewers was last sent, so that a frame holds only what has
// changed. After each tick, call `groupOf` for each client and then `capture`. Where all see the whole world,
// `nextFrame` does both.

import type { Definitions } from "../sim/core/definitions/index.ts";
import { playerById } from "../sim/core/entities.ts";
import { type EntityId, NOBODY } from "../sim/core/ids.ts";
import { add, itemAt, listOf, newPool, type Pool } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import { copyPoint, FRACTION } from "../sim/math/vector.ts";
import type { Frame } from "./frame.ts";
import { type PackedEvent, PackedEvents } from "./packed-events.ts";
import { type Groups, type Key, PackedTable, type ViewerGroup } from "./packed-table.ts";
import { eventOf, type Schema, type TableSpec, viewOf } from "./replica.ts";
import { schemaOf, TABLE_NAMES } from "./schema.ts";
import { tablesFor } from "./tables.ts";
import type { GameEvent, View } from "./view.ts";
import { freeBit, type Visibility } from "./visibility.ts";

/** Clients that see the same rows. */
export interface Group extends ViewerGroup {
  /** What they have in common: nothing, an area's index, or a player's id. */
  readonly key: number;
  /** The next `capture` makes it a frame, even if nothing has changed. */
  isDue: boolean;
  /** The last `capture` made it a new frame. Every client of the group must get each one. */
  hasNews: boolean;
}

export interface DeltaEncoder extends Groups {
  readonly schema: Schema;
  readonly tables: readonly PackedTable[];
  readonly events: PackedEvents;
  readonly groups: Group[];
}

export function newDeltaEncoder(rules: Definitions, visibility: Visibility = "world"): DeltaEncoder {
  const schema = schemaOf(rules);
  const sources = tablesFor(rules);
  const tables = TABLE_NAMES.map(
    (name, index) => new PackedTable(sources[name], schema.tables[index] as TableSpec, index),
  );
  const events = new PackedEvents(schema, tables);
  return { schema, tables, events, visibility, groups: [], all: 0, newcomers: 0 };
}

/** The group that a player is in now. A client that was in another needs a full frame. */
export function groupOf(encoder: DeltaEncoder, world: World, id: EntityId): Group {
  const { visibility, groups } = encoder;
  const player = visibility === "world" ? undefined : playerById(world, id);
  const key = typeof visibility === "number" ? id : (player?.area.index ?? -1);
  let place = 0;
  while (place < groups.length && groups[place]?.key !== key) place++;
  const group = groups[place] ?? openGroup(encoder, key);
  group.area = player?.area;
  if (player) copyPoint(group, player);
  add(group.players, id);
  return group;
}

function openGroup(encoder: DeltaEncoder, key: number): Group {
  const tables = encoder.tables.map(() => ({
    isChanged: false,
    removed: newPool<number>(),
    rows: [],
    kept: 0,
  }));
  const frame: Frame = { tick: 0, full: false, ticks: 0, tables, events: newPool() };
  const bit = freeBit(encoder.all);
  const group: Group = {
    bit,
    area: undefined,
    x: FRACTION,
    y: FRACTION,
    key,
    players: newPool<EntityId>(),
    frame,
    isDue: false,
    hasNews: false,
  };
  encoder.groups.push(group);
  encoder.all |= group.bit;
  encoder.newcomers |= group.bit;
  return group;
}

/** Each group's key, and the keys of its rows in each table. */
export type SavedGroups = [key: number, tables: Key[][]][];

/** Which rows a group has, and in what order, depends on when each came into view. The world does not hold that. */
export function saveGroups({ visibility, groups, tables }: DeltaEncoder): SavedGroups {
  if (visibility === "world") return [];
  return groups.map((group) => [group.key, tables.map((table) => table.keysSeenBy(group))]);
}

/** Call it on a new encoder. Its next frames are good for views, but are no delta from anything that was sent. */
export function restoreGroups(encoder: DeltaEncoder, world: World, saved: SavedGroups): void {
  for (const [key, tables] of saved) {
    const group = openGroup(encoder, key);
    for (const [index, keys] of tables.entries()) encoder.tables[index]?.restoreSeen(world, group, keys);
  }
  encoder.newcomers = 0;
}

/** Gives each group the frame that brings it up to date, unless it is already. The next call reuses each frame. */
export function capture(encoder: DeltaEncoder, world: World): void {
  closeEmptyGroups(encoder);
  let due = 0;
  for (const table of encoder.tables) due |= table.capture(world, encoder);
  const events = encoder.events.capture(world, encoder);
  for (let i = 0; i < events.count; i++) due |= itemAt(events, i).seenBy;
  for (const group of encoder.groups) {
    const { frame, bit } = group;
    frame.events.count = 0;
    group.hasNews = group.isDue || (due & bit) !== 0;
    group.isDue = false;
    group.players.count = 0;
    if (!group.hasNews) continue;
    frame.ticks = world.tick - frame.tick;
    frame.tick = world.tick;
    addEvents(frame, events, group, NOBODY);
  }
  encoder.newcomers = 0;
}

function closeEmptyGroups(encoder: DeltaEncoder): void {
  for (let place = encoder.groups.length - 1; place >= 0; place--) {
    const { players, bit } = encoder.groups[place] as Group;
    if (players.count > 0) continue;
    encoder.groups.splice(place, 1);
    encoder.all &= ~bit;
  }
}

function addEvents(frame: Frame, events: Pool<PackedEvent>, { bit }: Group, player: EntityId): void {
  for (let i = 0; i < events.count; i++) {
    const event = itemAt(events, i);
    if (event.seenBy & bit && (event.to === NOBODY || event.to === player)) add(frame.events, event);
  }
}

/** The frame of the whole world, or nothing if nothing has changed and `always` is false. */
export function nextFrame(encoder: DeltaEncoder, world: World, always: boolean): Frame | undefined {
  const group = groupOf(encoder, world, NOBODY);
  group.isDue = always;
  capture(encoder, world);
  return group.hasNews ? group.frame : undefined;
}

/** The whole world as it is now. */
export function nextView(encoder: DeltaEncoder, world: World): View {
  return viewOf(encoder.schema, nextFrame(encoder, world, true) as Frame);
}

/** The group's frame, with the events that are for this player alone among the rest. It is the same if there is none. */
export function frameFor({ events: { packed } }: DeltaEncoder, group: Group, player: EntityId): Frame {
  let isTold = false;
  for (let i = 0; i < packed.count; i++) isTold ||= itemAt(packed, i).to === player;
  if (!isTold) return group.frame;
  const frame = { ...group.frame, events: newPool<PackedEvent>() };
  addEvents(frame, packed, group, player);
  return frame;
}

/** The same frame, for a client that has had none of those before it. */
export function fullFrame(frame: Frame): Frame {
  const removed = newPool<number>();
  const tables = frame.tables.map(({ rows }) => ({ isChanged: rows.length > 0, removed, rows, kept: 0 }));
  return { ...frame, full: true, ticks: frame.tick, tables };
}

export function eventsOf(schema: Schema, { tick, events }: Frame): GameEvent[] {
  return listOf(events).map((event) => eventOf(schema, tick, event));
}
