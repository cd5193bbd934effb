import * as z from "zod";
import { isRecord, valueAt } from "../faults/path.ts";
import { coreOf, type Schema } from "../faults/schema-walk.ts";

/** What is sound of a faulty value: any field may be absent. A list of plain values is whole or absent. */
export type Draft<T> = T extends (infer Element)[]
  ? [Element] extends [object]
    ? Draft<Element>[]
    : T
  : T extends object
    ? { [Key in keyof T]?: Draft<T[Key]> }
    : T;

/** Keeps every part that its own schema accepts, so that one fault does not hide those beside it. */
export function draftOf<S extends z.ZodObject>(schema: S, source: unknown): Draft<z.output<S>> {
  return (salvage(schema, source) ?? {}) as Draft<z.output<S>>;
}

function salvage(schema: Schema, value: unknown): unknown {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  const core = coreOf(schema, value);
  if (core instanceof z.ZodObject && isRecord(value)) {
    const fields = Object.entries<Schema>(core.shape);
    return Object.fromEntries(fields.map(([key, field]) => [key, salvage(field, valueAt(value, [key]))]));
  }
  if (core instanceof z.ZodRecord && isRecord(value)) {
    // A broken entry keeps its id, so that nothing which refers to it is blamed.
    return Object.fromEntries(Object.keys(value).map((key) => [key, salvage(core.valueType, value[key])]));
  }
  if (core instanceof z.ZodArray && Array.isArray(value) && value.some(isRecord)) {
    const ofObjects =
      coreOf(core.element) instanceof z.ZodObject || coreOf(core.element) instanceof z.ZodUnion;
    // `map` would leave a hole as it is, in a list that code rather than JSON has made.
    if (ofObjects) return Array.from(value, (element) => salvage(core.element, element) ?? {});
  }
  return undefined;
}

/** The entries of a table, with a broken one as an entry that has no fields. */
export function entriesOf<Entry extends object>(
  table: Record<string, Entry | undefined> | undefined,
): [string, Partial<Entry>][] {
  return Object.entries(table ?? {}).map(([id, entry]) => [id, entry ?? {}]);
}
