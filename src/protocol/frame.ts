// A binary frame is a stream of bits. `u` and `s` are the unsigned and signed codes of bits.ts.
//
//   frame   bit full, u ticks since the last frame, a table for each of the schema's, u count, events
//   table   bit changed; if set: u count, u place of each row removed (last first),
//           for each row left: bit changed, and if set a row; then u count, and each new row
//   row     a value for each hot field; then for each other field that changed, u fields since the
//           last one written, and its value; then u 0
//   value   s difference from the old value; or, for the kind "json", u length and UTF-8
//   event   u type, and a value for each of its fields
//
// A new row, and an event, are encoded as deltas from a blank row. A full frame is a delta from an empty
// replica at tick 0.
//
// An immutable table has no bit for each row left, and each of its new rows is a delta from the row before it.

import { itemAt, type Pool } from "../sim/core/pool.ts";
import { BitReader, BitWriter } from "./bits.ts";
import {
  blankValue,
  emptyReplica,
  type Replica,
  type Row,
  type Schema,
  type TableSpec,
  type Values,
  type WireEvent,
} from "./replica.ts";
import type { FieldSpec } from "./values.ts";

/** A row as the host keeps it. */
export interface SentRow extends Row {
  /** How many of the leading fields may have changed since the last frame. */
  changedFields: number;
  /**
   * How a body's three hot fields have changed, which are the only ones that can. Most frames need no more of a row, and
   * are much the quicker for finding it all in one place.
   */
  movedX: number;
  movedY: number;
  turned: number;
  /** Its other values as of the last frame. */
  readonly before: Values;
}

/** How a table got from one frame to the next. */
export interface TableChange {
  isChanged: boolean;
  /** The places of the rows that are gone, in order. */
  readonly removed: Pool<number>;
  /** The rows that stay, and after them the new ones. */
  readonly rows: SentRow[];
  /** How many stay. */
  kept: number;
}

/** A replica, and how it came to be from the one before. */
export interface Frame extends Replica {
  full: boolean;
  ticks: number;
  readonly tables: readonly TableChange[];
  readonly events: Pool<WireEvent>;
}

/** Shared, so that its buffer grows once and not for each frame. It is empty between calls. */
const sharedWriter = new BitWriter();

export function encodeFrame(schema: Schema, { full, ticks, tables, events }: Frame): Uint8Array<ArrayBuffer> {
  const bits = sharedWriter;
  bits.bit(full);
  bits.unsigned(ticks);
  for (let index = 0; index < tables.length; index++)
    writeTable(bits, schema.tables[index] as TableSpec, tables[index] as TableChange);
  bits.unsigned(events.count);
  for (let i = 0; i < events.count; i++) {
    const { type, values } = itemAt(events, i);
    const { fields } = schema.events[type] as Schema["events"][number];
    bits.unsigned(type);
    for (let index = 0; index < fields.length; index++)
      writeValue(bits, fields[index] as FieldSpec, 0, values[index]);
  }
  return bits.finish();
}

/** Applies a frame to the replica, and returns its events. If it throws, the replica is of no more use. */
export function decodeFrame(schema: Schema, replica: Replica, bytes: Uint8Array): WireEvent[] {
  const reader = new BitReader(bytes);
  if (reader.bit()) Object.assign(replica, emptyReplica(schema));
  replica.tick += reader.unsigned();
  schema.tables.forEach((table, index) => {
    readTable(reader, table, replica.tables[index]?.rows as Row[]);
  });
  const events: WireEvent[] = [];
  for (let left = reader.unsigned(); left > 0; left--) {
    const type = reader.unsigned();
    const spec = schema.events[type];
    if (!spec) throw new RangeError(`The frame holds event ${type}, which its schema lacks.`);
    events.push({ type, values: spec.fields.map((field) => readValue(reader, field, 0)) });
  }
  reader.end();
  return events;
}

function writeTable(
  bits: BitWriter,
  table: TableSpec,
  { isChanged, removed, rows, kept }: TableChange,
): void {
  bits.bit(isChanged);
  if (!isChanged) return;
  bits.unsigned(removed.count);
  for (let i = removed.count - 1; i >= 0; i--) bits.unsigned(itemAt(removed, i));
  for (let place = 0; place < kept && !table.immutable; place++) {
    const row = rows[place] as SentRow;
    bits.bit(row.changedFields > 0);
    if (row.changedFields === 0) continue;
    if (table.hotFields > 0) {
      bits.signed(row.movedX);
      bits.signed(row.movedY);
      bits.signed(row.turned);
    }
    writeColdFields(bits, table, row.before, row.values, row.changedFields);
  }
  bits.unsigned(rows.length - kept);
  for (let place = kept; place < rows.length; place++) {
    const base = baseFor(table, rows, place);
    const { values } = rows[place] as Row;
    for (let index = 0; index < table.hotFields; index++)
      writeValue(bits, table.fields[index] as FieldSpec, base[index], values[index]);
    writeColdFields(bits, table, base, values, values.length);
  }
}

const blankRows = new WeakMap<TableSpec, Values>();

/** What a new row at this place is a delta from. */
function baseFor(table: TableSpec, rows: readonly Row[], place: number): Values {
  if (table.immutable && place > 0) return (rows[place - 1] as Row).values;
  const blank = blankRows.get(table) ?? table.fields.map(blankValue);
  blankRows.set(table, blank);
  return blank;
}

function readTable(reader: BitReader, table: TableSpec, rows: Row[]): void {
  if (!reader.bit()) return;
  for (let left = reader.unsigned(); left > 0; left--) rows.splice(reader.unsigned(), 1);
  if (!table.immutable) for (const row of rows) if (reader.bit()) readRow(reader, table, row);
  for (let left = reader.unsigned(); left > 0; left--) {
    const row = { values: baseFor(table, rows, rows.length).slice(), shown: undefined, staleFields: 0 };
    readRow(reader, table, row);
    rows.push(row);
  }
}

/** Only the first `count` fields can differ. */
function writeColdFields(
  bits: BitWriter,
  table: TableSpec,
  old: Values,
  values: Values,
  count: number,
): void {
  const { fields, hotFields } = table;
  let last = hotFields - 1;
  for (let index = hotFields; index < count; index++) {
    if (values[index] === old[index]) continue;
    bits.unsigned(index - last);
    last = index;
    writeValue(bits, fields[index] as FieldSpec, old[index], values[index]);
  }
  bits.unsigned(0);
}

function readRow(reader: BitReader, { fields, hotFields }: TableSpec, row: Row): void {
  for (let index = 0; ; index++) {
    if (index >= hotFields) {
      const gap = reader.unsigned();
      if (gap === 0) return;
      index += gap - 1;
    }
    const field = fields[index];
    if (!field) throw new RangeError(`The frame holds field ${index}, which its schema lacks.`);
    row.values[index] = readValue(reader, field, row.values[index]);
    row.staleFields = Math.max(row.staleFields, index + 1);
  }
}

function writeValue(bits: BitWriter, field: FieldSpec, old: unknown, value: unknown): void {
  if (field.kind === "json") bits.json(value);
  else bits.signed((value as number) - (old as number));
}

function readValue(reader: BitReader, field: FieldSpec, old: unknown): unknown {
  return field.kind === "json" ? reader.json() : (old as number) + reader.signed();
}
