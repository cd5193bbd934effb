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

/** Quantised values, in the order of their table's fields. */
export type Row = unknown[];

/** The state as the wire knows it. The host keeps one and so does each binary client, always alike. */
export interface Replica {
  tick: number;
  tables: Row[][];
}

export interface WireEvent {
  /** An index into the schema's events. */
  type: number;
  values: Row;
  /** On the host, the id of the one player that it is for. */
  to?: number;
}

export function emptyReplica(schema: Schema): Replica {
  return { tick: 0, tables: schema.tables.map(() => []) };
}

export function blankRow(fields: readonly FieldSpec[]): Row {
  return fields.map((field) => (field.kind === "json" ? null : 0));
}

export function viewOf(schema: Schema, replica: Replica): View {
  const view: Record<string, unknown> = { tick: replica.tick };
  schema.tables.forEach(({ name, fields }, index) => {
    const rows = replica.tables[index] ?? [];
    if (name === null) showRow(view, fields, rows[0] ?? blankRow(fields));
    else view[name] = rows.map((row) => showRow({}, fields, row));
  });
  const { projectiles = [] } = view as Partial<View>;
  for (const projectile of projectiles) Object.assign(projectile, positionAt(projectile, replica.tick));
  return view as unknown as View;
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
  return showRow({ tick, event: spec?.name }, spec?.fields ?? [], values) as unknown as GameEvent;
}

function showRow(
  into: Record<string, unknown>,
  fields: readonly FieldSpec[],
  row: Row,
): Record<string, unknown> {
  fields.forEach((field, index) => {
    if (field.kind === "preset") Object.assign(into, show(field, row[index]));
    else into[field.name] = show(field, row[index]);
  });
  return into;
}
