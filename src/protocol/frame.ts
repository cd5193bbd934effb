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

import { BitReader, BitWriter } from "./bits.ts";
import {
  blankRow,
  emptyReplica,
  type Replica,
  type Row,
  type Schema,
  type TableSpec,
  type WireEvent,
} from "./replica.ts";
import type { FieldSpec } from "./values.ts";

/** How a table got from one frame to the next. */
export interface TableChange {
  /** The places of the rows that are gone, last first. */
  removed: number[];
  /** The rows that stay, as they were. A row that did not change is the same object in `rows`. */
  before: Row[];
  /** The rows that stay, and after them the new ones. */
  rows: Row[];
}

export interface Frame {
  full: boolean;
  ticks: number;
  tables: TableChange[];
  /** Those that everyone is told. */
  events: WireEvent[];
  /** If any is for one player: all of them, in order. It is never encoded. `frameFor` picks from it. */
  withPrivate?: WireEvent[];
}

/** Shared, so that its buffer grows once and not for each frame. It is empty between calls. */
const sharedWriter = new BitWriter();

export function hasChanged({ removed, before, rows }: TableChange): boolean {
  return removed.length > 0 || (rows !== before && rows.some((row, place) => row !== before[place]));
}

export function encodeFrame(schema: Schema, frame: Frame): Uint8Array<ArrayBuffer> {
  const bits = sharedWriter;
  bits.bit(frame.full);
  bits.unsigned(frame.ticks);
  schema.tables.forEach((table, index) => {
    writeTable(bits, table, frame.tables[index] as TableChange);
  });
  bits.unsigned(frame.events.length);
  for (const { type, values } of frame.events) {
    bits.unsigned(type);
    schema.events[type]?.fields.forEach((field, index) => {
      writeValue(bits, field, 0, values[index]);
    });
  }
  return bits.finish();
}

/** Applies a frame to the replica, and returns its events. If it throws, the replica is of no more use. */
export function decodeFrame(schema: Schema, replica: Replica, bytes: Uint8Array): WireEvent[] {
  const reader = new BitReader(bytes);
  if (reader.bit()) Object.assign(replica, emptyReplica(schema));
  replica.tick += reader.unsigned();
  schema.tables.forEach((table, index) => {
    readTable(reader, table, replica.tables[index] as Row[]);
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

function writeTable(bits: BitWriter, table: TableSpec, change: TableChange): void {
  const changed = hasChanged(change);
  bits.bit(changed);
  if (!changed) return;
  const { removed, before, rows } = change;
  bits.unsigned(removed.length);
  for (const place of removed) bits.unsigned(place);
  for (let place = 0; place < before.length && !table.immutable; place++) {
    bits.bit(rows[place] !== before[place]);
    if (rows[place] !== before[place]) writeRow(bits, table, before[place] as Row, rows[place] as Row);
  }
  bits.unsigned(rows.length - before.length);
  for (let place = before.length; place < rows.length; place++)
    writeRow(bits, table, baseFor(table, rows[place - 1]), rows[place] as Row);
}

/** A copy of what a new row is a delta from. */
function baseFor({ immutable, fields }: TableSpec, previous: Row | undefined): Row {
  return immutable && previous ? previous.slice() : blankRow(fields);
}

function readTable(reader: BitReader, table: TableSpec, rows: Row[]): void {
  if (!reader.bit()) return;
  for (let left = reader.unsigned(); left > 0; left--) rows.splice(reader.unsigned(), 1);
  if (!table.immutable) for (const row of rows) if (reader.bit()) readRow(reader, table, row);
  for (let left = reader.unsigned(); left > 0; left--)
    rows.push(readRow(reader, table, baseFor(table, rows[rows.length - 1])));
}

function writeRow(bits: BitWriter, { fields, hotFields }: TableSpec, old: Row, row: Row): void {
  let last = hotFields - 1;
  for (let index = 0; index < fields.length; index++) {
    if (index >= hotFields) {
      if (row[index] === old[index]) continue;
      bits.unsigned(index - last);
      last = index;
    }
    writeValue(bits, fields[index] as FieldSpec, old[index], row[index]);
  }
  bits.unsigned(0);
}

function readRow(reader: BitReader, { fields, hotFields }: TableSpec, row: Row): Row {
  for (let index = 0; ; index++) {
    if (index >= hotFields) {
      const gap = reader.unsigned();
      if (gap === 0) return row;
      index += gap - 1;
    }
    const field = fields[index];
    if (!field) throw new RangeError(`The frame holds field ${index}, which its schema lacks.`);
    row[index] = readValue(reader, field, row[index]);
  }
}

function writeValue(bits: BitWriter, field: FieldSpec, old: unknown, value: unknown): void {
  if (field.kind === "json") bits.json(value);
  else bits.signed((value as number) - (old as number));
}

function readValue(reader: BitReader, field: FieldSpec, old: unknown): unknown {
  return field.kind === "json" ? reader.json() : (old as number) + reader.signed();
}
