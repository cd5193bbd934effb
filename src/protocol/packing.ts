// Puts quantised values into a row, and notes how far its changes reach. There is a function for each kind of value,
// because V8 compares quickly only where it has always seen the same kind.

import type { SentRow } from "./frame.ts";
import { choiceIn, type FieldSpec } from "./values.ts";

export interface PackableRow extends SentRow {
  readonly fields: readonly FieldSpec[];
}

export function putInt(row: PackableRow, place: number, value: number): void {
  if (row.values[place] !== value) change(row, place, value);
}

/** The first three fields of a body, which mostly change together. */
export function putPose(row: PackableRow, x: number, y: number, facing: number): void {
  const values = row.values as [number, number, number];
  row.movedX = x - values[0];
  row.movedY = y - values[1];
  row.turned = facing - values[2];
  if ((row.movedX | row.movedY | row.turned) === 0) return;
  values[0] = x;
  values[1] = y;
  change(row, 2, facing);
}

export function putFlag(row: PackableRow, place: number, value: boolean): void {
  putInt(row, place, value ? 1 : 0);
}

export function putChoice(row: PackableRow, place: number, value: string | null): void {
  const field = row.fields[place] as FieldSpec;
  const sent = row.values[place] as number;
  if (value === null) putInt(row, place, 0);
  else if (sent === 0 || field.choices?.[sent - 1] !== value) putInt(row, place, choiceIn(field, value));
}

/** A list or an object is sent again only when it is replaced. */
export function putJson(row: PackableRow, place: number, value: unknown): void {
  if (row.values[place] !== value) change(row, place, value);
}

function change(row: PackableRow, place: number, value: unknown): void {
  row.values[place] = value;
  if (place >= row.changedFields) row.changedFields = place + 1;
}
