// JSON that is replaced rather than changed. A new version shares every part that is as it was, so what was
// worked out about a part stays true. Each cache here saves work, and no result depends on what it holds.

import type { Path } from "../../faults/path.ts";
import { type Container, checkPlain, isContainer } from "./plain-data.ts";

export interface Size {
  chars: number;
  levels: number;
}

/** How an object differs from the version before it, apart from the keys that it has lost. */
export interface Edit {
  before: Container;
  changed: readonly string[];
}

const knownKeys = new WeakMap<object, readonly string[]>();
const knownSizes = new WeakMap<object, Size>();
const lastEdits = new WeakMap<object, Edit>();

/**
 * What JSON would make of a value, as an immutable that shares all it can with `before`, and is `before` if
 * they are equal. Throws if JSON cannot hold it. `originOf` gives the immutable that a part was copied from,
 * so that a part which has only moved is shared too.
 */
export function nextVersion(
  value: unknown,
  before: unknown,
  path: Path,
  originOf?: (copy: object) => Container | undefined,
): unknown {
  if (value === before && before !== undefined) return before;
  checkPlain(value, path);
  // JSON has no -0.
  if (!isContainer(value)) return value === 0 ? 0 : value;
  const base = originOf?.(value) ?? before;
  const nextPart: NextPart = (part, old, key) => nextVersion(part, old, [...path, key], originOf);
  const next = Array.isArray(value)
    ? nextList(value, Array.isArray(base) ? base : undefined, nextPart)
    : nextObject(value, isContainer(base) && !Array.isArray(base) ? base : undefined, nextPart);
  return base !== before && isSameJson(next, before) ? before : next;
}

type NextPart = (part: unknown, old: unknown, key: string | number) => unknown;

function nextList(list: unknown[], before: unknown[] | undefined, nextPart: NextPart): unknown[] {
  const next: unknown[] = [];
  for (let i = 0; i < list.length; i++) {
    const part = list[i];
    next.push(part !== undefined && part === before?.[i] ? part : nextPart(part, before?.[i], i));
  }
  return before?.length === next.length && next.every((part, i) => part === before[i]) ? before : next;
}

function nextObject(object: Container, before: Container | undefined, nextPart: NextPart): Container {
  const oldKeys = before ? keysOf(before) : [];
  const keys: string[] = [];
  const parts: unknown[] = [];
  const changed: string[] = [];
  let isInOrder = true;
  for (const key of Object.keys(object)) {
    let part = object[key];
    if (part === undefined) continue;
    const isInPlace = oldKeys[keys.length] === key;
    const old = before && (isInPlace || Object.hasOwn(before, key)) ? before[key] : undefined;
    if (part !== old) part = nextPart(part, old, key);
    if (part !== old) changed.push(key);
    isInOrder &&= isInPlace;
    keys.push(key);
    parts.push(part);
  }
  if (before && isInOrder && changed.length === 0 && keys.length === oldKeys.length) return before;

  // While it has no prototype, "__proto__" is a key like any other.
  const next: Container = Object.create(null);
  for (const [i, key] of keys.entries()) next[key] = parts[i];
  knownKeys.set(next, keys);
  if (before) {
    lastEdits.set(next, { before, changed });
    // Otherwise each version would keep all the earlier ones in memory.
    lastEdits.delete(before);
  }
  return Object.setPrototypeOf(next, Object.prototype);
}

export function lastEditOf(object: Container): Edit | undefined {
  return lastEdits.get(object);
}

/** An immutable's keys. V8 sorts those of a large object each time that it is asked for them. */
export function keysOf(object: Container): readonly string[] {
  const keys = knownKeys.get(object) ?? Object.keys(object);
  knownKeys.set(object, keys);
  return keys;
}

/** How long an immutable is as JSON, and how deep. */
export function sizeOf(value: Container): Size {
  const known = knownSizes.get(value);
  if (known) return known;
  const keys = Array.isArray(value) ? [] : keysOf(value);
  const parts: unknown[] = Array.isArray(value) ? value : keys.map((key) => value[key]);
  const leaves = parts.filter((part) => !isContainer(part));
  const size = { chars: 2 + Math.max(0, parts.length - 1) + keys.length, levels: 1 };
  size.chars += charsOfEach(keys) + charsOfEach(leaves);
  for (const part of parts) {
    if (!isContainer(part)) continue;
    const { chars, levels } = sizeOf(part);
    size.chars += chars;
    size.levels = Math.max(size.levels, levels + 1);
  }
  knownSizes.set(value, size);
  return size;
}

/** The sum of their lengths as JSON: that of the list, less its brackets and commas. */
function charsOfEach(values: readonly unknown[]): number {
  return values.length === 0 ? 0 : JSON.stringify(values).length - values.length - 1;
}

/** Whether a value is plain and equal to an immutable, down to the order of its keys. */
export function isSameJson(value: unknown, immutable: unknown): boolean {
  if (value === immutable) return true;
  if (!isContainer(value) || !isContainer(immutable)) return false;
  if (Object.getPrototypeOf(value) !== Object.getPrototypeOf(immutable)) return false;
  if (Array.isArray(immutable))
    return value.length === immutable.length && immutable.every((part, i) => isSameJson(value[i], part));
  const [keys, wanted] = [Object.keys(value), keysOf(immutable)];
  return (
    keys.length === wanted.length &&
    keys.every((key, i) => key === wanted[i] && isSameJson(value[key], immutable[key]))
  );
}
