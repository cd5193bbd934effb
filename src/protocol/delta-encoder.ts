import type { Definitions } from "../sim/core/definitions/index.ts";
import type { EntityId } from "../sim/core/ids.ts";
import { itemAt } from "../sim/core/pool.ts";
import type { World } from "../sim/core/world.ts";
import { CUSTOM_EVENT } from "../sim/script/custom-event.ts";
import { type Frame, hasChanged, type TableChange } from "./frame.ts";
import {
  emptyReplica,
  eventOf,
  type Replica,
  type Row,
  type Schema,
  viewOf,
  type WireEvent,
} from "./replica.ts";
import { type Field, schemaOf, type Table, tablesFor } from "./tables.ts";
import { quantise } from "./values.ts";
import type { GameEvent, View } from "./view.ts";

/**
 * Delta compression. It keeps the state that clients were last sent, so that a frame holds only what has
 * changed.
 */
export interface DeltaEncoder {
  readonly schema: Schema;
  readonly tables: readonly Table[];
  readonly replica: Replica;
  /** The key of each row of the replica, by table. */
  readonly keys: Key[][];
  /** The world that was last read, and each table's version then. What has not changed is skipped only in that world. */
  world: World | undefined;
  readonly versions: (number | undefined)[];
}

type Key = ReturnType<Table["key"]>;

export function newDeltaEncoder(rules: Definitions): DeltaEncoder {
  const tables = tablesFor(rules);
  const schema = schemaOf(tables, rules);
  return {
    schema,
    tables,
    replica: emptyReplica(schema),
    keys: tables.map(() => []),
    world: undefined,
    versions: [],
  };
}

/**
 * Call after each tick. Returns the frame that brings clients up to date, or nothing if they are
 * already and `always` is false. Every client must get each frame that this returns.
 */
export function nextFrame(encoder: DeltaEncoder, world: World, always: boolean): Frame | undefined {
  const { replica } = encoder;
  const tables = encoder.tables.map((_, index) => diffTable(encoder, index, world));
  encoder.world = world;
  const events = wireEvents(encoder.schema, world);
  if (!always && events.length === 0 && !tables.some(hasChanged)) return undefined;
  const ticks = world.tick - replica.tick;
  replica.tick = world.tick;
  replica.tables = tables.map((change) => change.rows);
  if (events.every(isPublic)) return { full: false, ticks, tables, events };
  return { full: false, ticks, tables, events: events.filter(isPublic), withPrivate: events };
}

function isPublic({ to }: WireEvent): boolean {
  return to === undefined;
}

/** The frame with the events that are for this player alone among the rest, or the same frame if there is none. */
export function frameFor(frame: Frame, player: EntityId): Frame {
  const { withPrivate, ...shared } = frame;
  if (!withPrivate?.some(({ to }) => to === player)) return frame;
  return { ...shared, events: withPrivate.filter(({ to = player }) => to === player) };
}

/** The latest frame, for a client that has had none of those before it. */
export function fullFrame({ replica }: DeltaEncoder, { events }: Frame): Frame {
  const tables = replica.tables.map((rows) => ({ removed: [], before: [], rows }));
  return { full: true, ticks: replica.tick, tables, events };
}

export function currentView(encoder: DeltaEncoder): View {
  return viewOf(encoder.schema, encoder.replica);
}

export function eventsOf(encoder: DeltaEncoder, frame: Frame): GameEvent[] {
  return frame.events.map((event) => eventOf(encoder.schema, encoder.replica.tick, event));
}

function diffTable(encoder: DeltaEncoder, index: number, world: World): TableChange {
  const table = encoder.tables[index] as Table;
  const rows = encoder.replica.tables[index] as Row[];
  const keys = encoder.keys[index] as Key[];
  const isSameWorld = encoder.world === world;
  const version = table.version?.(world);
  if (isSameWorld && version !== undefined && version === encoder.versions[index])
    return { removed: [], before: rows, rows };
  encoder.versions[index] = version;
  const isStill = isSameWorld ? table.isStill : undefined;
  const sinceTick = encoder.replica.tick;
  let sources = table.sources(world);
  // In another world, the same key may be another row's.
  if (table.immutable && !isSameWorld) keys.fill(-1);
  let removed: number[] = [];
  // On nearly every tick the same sources come in the same order, and there is nothing to look up.
  if (sources.length !== keys.length || sources.some((source, place) => table.key(source) !== keys[place])) {
    ({ sources, removed } = matchKeys(table, sources, keys));
  }
  const gone = removed.length === 0 ? undefined : new Set(removed);
  const before = gone ? rows.filter((_, place) => !gone.has(place)) : rows;
  return {
    removed,
    before,
    rows: sources.map((source, place) => {
      const old = before[place];
      return old && (table.immutable || isStill?.(source, sinceTick))
        ? old
        : readRow(table, world, source, old);
    }),
  };
}

/** Brings `keys` up to date: rows keep their order, and new ones come last. Returns the sources in that order. */
function matchKeys(
  table: Table,
  sources: readonly unknown[],
  keys: Key[],
): { sources: unknown[]; removed: number[] } {
  const byKey = new Map(sources.map((source) => [table.key(source), source]));
  const removed = keys.flatMap((key, place) => (byKey.has(key) ? [] : place)).reverse();
  for (const place of removed) keys.splice(place, 1);
  const known = new Set(keys);
  for (const key of byKey.keys()) if (!known.has(key)) keys.push(key);
  return { sources: keys.map((key) => byKey.get(key)), removed };
}

/** Returns the old row itself if nothing in it has changed. */
function readRow({ fields }: Table, world: World, source: unknown, old: Row | undefined): Row {
  let row = old ?? [];
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] as Field<unknown>;
    const value = quantise(field, field.read(source, world));
    if (value === row[index]) continue;
    if (row === old) row = old.slice();
    row[index] = value;
  }
  return row;
}

function wireEvents({ events: specs }: Schema, world: World): WireEvent[] {
  const events: WireEvent[] = [];
  for (let i = 0; i < world.events.count; i++) {
    const event = itemAt(world.events, i);
    const isPrivate = event.event === "gameTold";
    const type = specs.findIndex(({ name }) => name === (isPrivate ? CUSTOM_EVENT : event.event));
    const values = specs[type]?.fields.map((field) => quantise(field, Reflect.get(event, field.name)));
    if (values) events.push(isPrivate ? { type, values, to: event.player } : { type, values });
  }
  return events;
}
