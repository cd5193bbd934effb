// Zod drops the key "__proto__" from whatever it parses. A game's schemas are run as copies that keep it.
// This leans on zod's insides, so test/package/own-rules-schemas.test.ts holds each kind of schema to zod's own results.

import type * as z from "zod";
// Not `z.core`, which as a value would keep every one of zod's locales in the worker.
import { $constructor, clone, util } from "zod/v4/core";
import type { Schema } from "../../faults/schema-walk.ts";
import { isPlainContainer } from "./plain-data.ts";

// Zod is shown the key with a NUL before it. A key that already looks like that gets one more, so none collide.
const escapeKey: Change = (key) => (isEscapable(key) ? `\0${key}` : key);
const unescapeKey: Change = (key) => (isEscapable(key) ? key.replace("\0", "") : key);

/** The places in a schema's definition that hold one schema, and those that hold a list of them. */
const PARTS = ["innerType", "element", "valueType", "catchall", "rest", "in", "out", "left", "right"];
const LISTS = ["items", "options"];

const copies = new WeakMap<Schema, Schema>();

export function keepingProtoKey(schema: Schema): Schema {
  const copy = copies.get(schema) ?? copySchema(schema, keepingProtoKey);
  copies.set(schema, copy);
  return copy;
}

/** A new schema that keeps the key at its own level, and has what `convert` makes of each of its parts. */
export function copySchema(schema: Schema, convert: (part: Schema) => Schema): Schema {
  const { def, constr } = (schema as z.core.$ZodTypes)._zod;
  const changes: Record<string, unknown> = {};
  for (const key of [...PARTS, ...LISTS]) {
    const part = Reflect.get(def, key);
    if (part) changes[key] = LISTS.includes(key) ? part.map(convert) : convert(part);
  }
  // A schema can hold itself in these two ways, so their parts are converted only when zod asks for them.
  if (def.type === "lazy")
    Object.assign(changes, { getter: () => convert(def.getter()), _cachedInner: undefined });
  if (def.type === "object") {
    const shape = {};
    for (const [key, part] of Object.entries(def.shape))
      Object.defineProperty(shape, key, { get: () => convert(part), enumerable: true });
    changes.shape = shape;
  }
  if (def.type === "record") changes.keyType = around(def.keyType, unescapeKey, escapeKey);
  // An intersection drops the key as it merges its two results, at any depth.
  if (def.type === "intersection")
    for (const side of ["left", "right"] as const)
      changes[side] = around(convert(def[side]), undefined, (value) => renamedDeeply(value, escapeKey));

  const dropsKey = def.type === "record" || def.type === "intersection" || "catchall" in changes;
  const Copy = dropsKey ? escaping(constr as Constructor) : constr;
  return new Copy(util.mergeDefs(def, changes));
}

type Constructor = z.core.$constructor<Schema>;
type Change = (value: unknown) => unknown;

/** A kind of schema that is like `Base`, but parses with its keys escaped. Its checks see the real ones. */
function escaping(Base: Constructor): Constructor {
  return $constructor("KeepsProtoKey", (schema: Schema, def) => {
    Base.init(schema, def);
    const { parse } = schema._zod;
    const isMerge = def.type === "intersection";
    schema._zod.parse = (payload, context) => {
      if (!isMerge) payload.value = renamed(payload.value, escapeKey);
      const result = parse(payload, context);
      if (result instanceof Promise) return result;
      result.value = (isMerge ? renamedDeeply : renamed)(result.value, unescapeKey);
      for (const issue of result.issues) {
        if (issue.path?.length) issue.path[0] = unescapeKey(issue.path[0]) as PropertyKey;
        else if (issue.code === "unrecognized_keys")
          Object.assign(issue, { keys: issue.keys.map(unescapeKey) });
      }
      return result;
    };
  });
}

/** A copy of a schema, with a change to what goes in and another to what comes out. */
function around(schema: Schema, before: Change | undefined, after: Change): Schema {
  const copy = clone(schema);
  const { run } = copy._zod;
  copy._zod.run = (payload, context) => {
    if (before) payload.value = before(payload.value);
    const result = run(payload, context);
    if (!(result instanceof Promise)) result.value = after(result.value);
    return result;
  };
  return copy;
}

function isEscapable(key: unknown): key is string {
  return typeof key === "string" && key.endsWith("__proto__") && key.replaceAll("\0", "") === "__proto__";
}

function renamed(value: unknown, rename: Change): unknown {
  if (!isPlainContainer(value) || !Object.keys(value).some(isEscapable)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [rename(key), part]));
}

function renamedDeeply(value: unknown, rename: Change): unknown {
  if (!isPlainContainer(value)) return value;
  if (Array.isArray(value)) return value.map((part) => renamedDeeply(part, rename));
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [rename(key), renamedDeeply(part, rename)]),
  );
}
