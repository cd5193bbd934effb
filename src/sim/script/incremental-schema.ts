// Parses an immutable without going again over the parts that it shares with one that was parsed before.

import type * as z from "zod";
import type { Schema } from "../../faults/schema-walk.ts";
import { isSameJson, lastEditOf } from "./immutable.ts";
import { type Container, isContainer } from "./plain-data.ts";
import { copySchema, keepingProtoKey } from "./proto-key.ts";

/** These kinds of schema and of check hand a value to none of the game's code, which might change it. */
const HARMLESS = new Set([
  ...["object", "record", "array", "tuple", "union", "lazy", "unknown", "any"],
  ...["default", "prefault", "optional", "nonoptional", "nullable", "readonly"],
  ...["min_length", "max_length", "length_equals"],
]);

const copies = new WeakMap<Schema, Schema>();

/**
 * A schema with the same verdicts and results, for immutables only. What it gives must not be changed either.
 * Wherever it would give an equal of its input, it gives the input itself.
 */
export function incremental(schema: Schema): Schema {
  const copy = copies.get(schema) ?? remembering(schema);
  copies.set(schema, copy);
  return copy;
}

function remembering(schema: Schema): Schema {
  const { type, checks = [] } = schema._zod.def;
  const isHarmless = HARMLESS.has(type) && checks.every((check) => HARMLESS.has(check._zod.def.check));
  const copy = copySchema(schema, isHarmless ? incremental : keepingProtoKey);
  const { run } = copy._zod;
  const results = new WeakMap<Container, unknown>();

  /** A record's entries are judged one by one. If it fitted as it was, only those that have changed are in doubt. */
  function stillFits(record: Container, context: z.core.ParseContextInternal): boolean {
    const edit = lastEditOf(record);
    if (!edit || results.get(edit.before) !== edit.before) return false;
    const changed = Object.fromEntries(edit.changed.map((key) => [key, record[key]]));
    const result = run({ value: changed, issues: [] }, context);
    return !(result instanceof Promise) && result.issues.length === 0 && isSameJson(result.value, changed);
  }

  copy._zod.run = (payload, context) => {
    const input = payload.value;
    if (!isContainer(input)) return run(payload, context);
    if (type === "record" && checks.length === 0 && !results.has(input) && stillFits(input, context))
      results.set(input, input);
    if (results.has(input)) {
      payload.value = results.get(input);
      return payload;
    }
    if (!isHarmless) payload.value = JSON.parse(JSON.stringify(input));
    const result = run(payload, context);
    if (result instanceof Promise || result.issues.length > 0) return result;
    if (isSameJson(result.value, input)) result.value = input;
    results.set(input, result.value);
    return result;
  };
  return copy;
}
