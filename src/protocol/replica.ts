import { distanceFlown } from "../sim/core/projectile.ts";
import type { Point } from "../sim/math/vector.ts";
import { CUSTOM_EVENT } from "../sim/script/custom-event.ts";
import { type FieldSpec, STEPS_PER_UNIT, show, toSteps } from "./values.ts";
import type { GameEvent, ProjectileView, View } from "./view.ts";

/** Describes the binary frames. Since it travels with them, an old client can read a newer host's. */
export interface Schema {
  tables: TableSpec[];
  events: { name: string; fields: FieldSpec[] }[];
}

export interface TableSpec {
  /**
   * The name of the view's list that its rows fill. With `null` it has one row, whose fields go on the view
   * itself.
   */
  name: string | null;
  /** How many of the leading fields are written for every row that changed. */
  hotFields: number;
  /** Its rows come and go, and never change. frame.ts has a shorter form for such a table. */
  immutable?: boolean;
  fields: FieldSpec[];
}

/** Quantised, in the order of their table's or their event's fields. */
export type Values = unknown[];

type Shown = Record<string, unknown>;

export interface Row {
  readonly values: Values;
  /** The row as a view last had it. Once it has been handed out it never changes, so later views can share it. */
  shown: Shown | undefined;
  /** How many of the leading fields may have changed since then. */
  staleFields: number;
}

/** The state as the wire knows it. The host has one for each group of viewers, and each binary client a copy. */
export interface Replica {
  tick: number;
  tables: readonly { readonly rows: Row[] }[];
}

export interface WireEvent {
  /** An index into the schema's events. */
  type: number;
  values: Values;
}

export function emptyReplica(schema: Schema): Replica {
  return { tick: 0, tables: schema.tables.map(() => ({ rows: [] })) };
}

export function blankValue({ kind }: FieldSpec): unknown {
  return kind === "json" ? null : 0;
}

/** A row that has not changed since the last view is the same object in this one. */
export function viewOf(schema: Schema, { tick, tables }: Replica): View {
  const view: Shown = { tick };
  schema.tables.forEach(({ name, fields }, index) => {
    const rows = (tables[index]?.rows ?? []).map((row) => shownRow(fields, row));
    if (name === null) Object.assign(view, rows[0] ?? showAll(fields, fields.map(blankValue)));
    else if (name === "projectiles") view[name] = rows.map((row) => inFlight(row, tick));
    else view[name] = rows;
  });
  return view as unknown as View;
}

function shownRow(fields: readonly FieldSpec[], row: Row): Shown {
  if (!row.shown) row.shown = showAll(fields, row.values);
  else if (row.staleFields > 0) row.shown = showFields({ ...row.shown }, fields, row.values, row.staleFields);
  row.staleFields = 0;
  return row.shown;
}

/** An object with every key of a list of fields. Copying one is far quicker than adding the keys one by one. */
const templates = new WeakMap<readonly FieldSpec[], Shown>();

function showAll(fields: readonly FieldSpec[], values: Values): Shown {
  let template = templates.get(fields);
  if (!template) {
    // V8 turns an object that gains many keys one by one into a hash table. Parsing makes one with a fixed shape.
    template = JSON.parse(
      JSON.stringify(showFields({}, fields, fields.map(blankValue), fields.length)),
    ) as Shown;
    templates.set(fields, template);
  }
  return showFields({ ...template }, fields, values, fields.length);
}

function inFlight(row: Shown, tick: number): Shown {
  const { x, y } = positionAt(row as unknown as ProjectileView, tick);
  // Added after the spread, they would take V8 four times as long.
  return { x, y, ...row };
}

/** Where a projectile is on a tick, which may have a fraction, if nothing has stopped it. */
function positionAt(projectile: ProjectileView, tick: number): Point {
  const { fromX, fromY, facing, firedTick } = projectile;
  const flown = distanceFlown(projectile, tick - firedTick);
  const rounded = (units: number): number => toSteps(units) / STEPS_PER_UNIT;
  return { x: rounded(fromX + Math.cos(facing) * flown), y: rounded(fromY + Math.sin(facing) * flown) };
}

export function eventOf(schema: Schema, tick: number, { type, values }: WireEvent): GameEvent {
  const spec = schema.events[type];
  if (spec?.name === CUSTOM_EVENT) return { tick, event: values[0], ...(values[1] as object) } as GameEvent;
  const fields = spec?.fields ?? [];
  return showFields({ tick, event: spec?.name }, fields, values, fields.length) as unknown as GameEvent;
}

function showFields(into: Shown, fields: readonly FieldSpec[], values: Values, count: number): Shown {
  for (let index = 0; index < count; index++) {
    const field = fields[index] as FieldSpec;
    if (field.kind === "preset") Object.assign(into, show(field, values[index]));
    else into[field.name] = show(field, values[index]);
  }
  return into;
}
