import fc from "fast-check";
import { casesOf } from "../support/depth.ts";

/** FUZZ_SEED and FUZZ_RUNS take the fuzzers further than CI does. A failure prints what repeats it. */
export const fuzzing = (runs) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? casesOf(runs)),
});

const AWKWARD = [
  ...[0, -1, 0.5, 1e-320, 2 ** 31, 2 ** 53 - 1, 1e308, -1e308],
  ...["", "__proto__", "constructor", "toString", "p1", "e1", "n0", "\u0000", "\ud800", "x".repeat(70)],
  ...[null, true, [], {}, [null], [[]], { toString: 1, valueOf: 1 }],
];

const strangeValue = fc.oneof(
  { arbitrary: fc.constantFrom(...AWKWARD), weight: 4 },
  fc.jsonValue({ maxDepth: 2 }),
);

/** The same places in every item of a list count as one, so that a long list does not draw all the edits. */
function placesIn(value, path = [], places = new Map()) {
  const shape = path.map((step) => (typeof step === "number" ? "*" : step)).join(".");
  if (path.length > 0 && !places.get(shape)?.push(path)) places.set(shape, [path]);
  if (typeof value !== "object" || value === null) return places;
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    placesIn(part, [...path, key], places);
  }
  return places;
}

/** One to three edits to a JSON value, for `applied`. Each replaces, removes, nudges or repeats a part. */
export function editsOf(sample, isWanted = (_path) => true) {
  const shapes = [...placesIn(sample).values()].filter(([path]) => isWanted(path));
  const path = fc.tuple(fc.nat(), fc.nat()).map(([a, b]) => {
    const paths = shapes[a % shapes.length];
    return paths[b % paths.length];
  });
  const how = fc.constantFrom("replace", "replace", "remove", "nudge", "repeat");
  return fc.array(fc.record({ path, how, value: strangeValue }), { minLength: 1, maxLength: 3 });
}

export function applied(sample, edits) {
  const copy = structuredClone(sample);
  for (const { path, how, value } of edits) {
    const parent = path.slice(0, -1).reduce((part, step) => part?.[step], copy);
    const key = path.at(-1);
    if (typeof parent !== "object" || parent === null) continue;
    if (how === "remove") delete parent[key];
    else if (how === "nudge" && typeof parent[key] === "number") parent[key]++;
    else if (how === "repeat" && Array.isArray(parent)) parent.push(parent[key]);
    else parent[key] = structuredClone(value);
  }
  return JSON.parse(JSON.stringify(copy));
}

export const editedJson = (sample) => editsOf(sample).map((edits) => JSON.stringify(applied(sample, edits)));

/** The bytes with a few bits flipped, cut short, or run on. */
export function damagedBytes(bytes) {
  return fc
    .tuple(
      fc.array(fc.nat(), { maxLength: 3 }),
      fc.option(fc.nat(), { freq: 2 }),
      fc.uint8Array({ maxLength: 2 }),
    )
    .map(([flips, cut, tail]) => {
      const copy = Uint8Array.from(bytes);
      for (const bit of flips) copy[(bit >>> 3) % copy.length] ^= 1 << (bit & 7);
      return Uint8Array.from([...copy.slice(0, cut === null ? undefined : cut % copy.length), ...tail]);
    });
}
