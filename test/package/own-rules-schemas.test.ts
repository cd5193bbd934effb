// The host copies and checks only what a handler touches. These hold it to copying and checking everything.

import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "../../src/sim/script/index.ts";
import { casesOf } from "../support/depth.ts";
import { worldWith } from "./own-rules-support.ts";

/** The stored JSON after a turn, or `null` if the turn fails. Replays hold hashes of this, key order and all. */
function wholeTurn(schema, stored, handle) {
  const opened = schema.safeParse(JSON.parse(stored ?? "{}"));
  if (!opened.success) return null;
  const before = JSON.stringify(opened.data);
  const state = JSON.parse(before);
  handle(state);
  const after = JSON.stringify(state);
  if (after === before) return stored;
  return schema.safeParse(JSON.parse(after)).success ? after : null;
}

const small = z.int().max(7);
const entry = z.object({ a: small.default(0), b: z.unknown().optional() });
const table = z.record(z.string(), z.union([small, entry]));
const list = z.array(z.union([small, entry])).max(4);
const parts = { a: table.default({ c: { a: 1 } }), b: list.default([1, { a: 2 }]), c: small.default(0) };
const tree = z.object({
  a: small.optional(),
  get b() {
    return z.array(z.union([small, tree])).default([]);
  },
});
const tagged = z.discriminatedUnion("a", [
  z.object({ a: z.literal(0), b: list.default([]) }),
  z.strictObject({ a: z.literal([1, 2, 3]), c: z.json().optional() }),
]);

const SCHEMAS = {
  "an object": z.object(parts),
  "a strict object": z.strictObject(parts).readonly(),
  "a loose object": z.looseObject({ b: parts.b }),
  "a record": z.record(z.string(), z.json()),
  "a record of known keys": z.object({ a: z.record(z.enum(["a", "b"]), small.default(1)).prefault({}) }),
  "a record that rewrites its keys": z.record(z.string().toLowerCase(), z.unknown()),
  "a refined record": z.object({ ...parts, a: parts.a.refine((value) => Object.keys(value).length < 3) }),
  "a refinement of the whole": z.object(parts).refine(({ b, c }) => b.length >= c),
  "a transform of one key": z.object({ ...parts, b: parts.b.transform((value) => value.slice(-2)) }),
  "a transform in place": z.looseObject({ b: z.any().default([]).transform(trimInPlace) }),
  "a conversion": z.preprocess((old) => Object.assign(old, { c: old.c ?? old.A }), z.object(parts)),
  "a fallback": z.object({ ...parts, a: table.catch({ b: 1 }) }),
  "an intersection": z.object({ a: parts.a }).and(z.looseObject({ b: parts.b })),
  "a tuple": z.object({ b: z.tuple([small], entry).default([0]) }),
  "a tagged union": z.object({ a: tagged.prefault({ a: 0 }) }),
  "a recursive schema": tree,
};

function trimInPlace(value) {
  if (Array.isArray(value)) value.splice(2);
  return value;
}

const key = fc.constantFrom("a", "b", "c", "A", "1");
const value = fc.oneof(
  fc.nat(8),
  fc.dictionary(key, fc.oneof(fc.nat(8), fc.constant({}), fc.constant([])), { maxKeys: 2 }),
  fc.array(fc.oneof(fc.nat(8), fc.constant({ a: 1 })), { maxLength: 2 }),
);
const path = fc.array(fc.nat(3), { maxLength: 3 });
const edit = fc.record({ how: fc.nat(5), path, from: path, key, value });

function containerAt(state, steps) {
  return steps.reduce((at, step) => {
    const inner = Object.values(at).filter((part) => Object(part) === part);
    return inner[step % inner.length] ?? at;
  }, state);
}

function holds(outer, inner) {
  return (
    outer === inner || (Object(outer) === outer && Object.values(outer).some((part) => holds(part, inner)))
  );
}

function apply(state, { how, path, from, key, value }) {
  const target = containerAt(state, path);
  const alias = containerAt(state, from);
  const part = how === 0 && !holds(alias, target) ? alias : JSON.parse(JSON.stringify(value));
  if (!Array.isArray(target)) {
    if (how === 1) delete target[key];
    else target[key] = how === 2 ? undefined : part;
  } else if (how === 1) target.shift();
  else if (how === 2) target.sort((a, b) => JSON.stringify(b).length - JSON.stringify(a).length);
  else if (how === 3) target.splice(1, 1, part, 0);
  else if (how === 4) target.unshift(part);
  else target.push(part);
}

test.each(Object.entries(SCHEMAS))("any turns store the same JSON under %s", (_name, schema) => {
  const { turn, record, json } = worldWith(schema);
  let changes = 0;
  const agrees = fc.property(fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 8 }), (turns) => {
    record.game = undefined;
    for (const edits of turns) {
      const handle = (state) => edits.map((each) => apply(state, each));
      const [before, beforeJson] = [record.game, json()];
      const expected = wholeTurn(schema, beforeJson, handle);
      const cause = turn(handle);
      expect(cause === undefined, cause).toBe(expected !== null);
      expect(json()).toBe(expected ?? beforeJson);
      expect(record.game === before).toBe(json() === beforeJson);
      for (const [key, part] of Object.entries(before ?? {}))
        expect(record.game[key] === part).toBe(JSON.stringify(record.game[key]) === JSON.stringify(part));
      if (record.game !== before) changes++;
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: casesOf(60) });
  expect(changes).toBeGreaterThan(5);
});
