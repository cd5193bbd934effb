import { formatPath, type Path } from "../../faults/path.ts";
import { show } from "../../faults/wording.ts";
import { GAME_LIMITS } from "./limits.ts";

/** An object or a list. */
export type Container = Record<string, unknown>;

/** The prototypes that a plain object may have, besides none. A draft adds its own. */
export const PLAIN_PROTOTYPES = new WeakSet<object>([Object.prototype]);

export function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null;
}

export function isPlainContainer(value: unknown): value is Container {
  if (!isContainer(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === null || PLAIN_PROTOTYPES.has(prototype);
}

/** As JSON. Throws if JSON would change it, because a run must be the same after it is saved. */
export function plainJson(value: unknown, name: string, mostChars: number): string {
  checkDeeply(value, [name]);
  const json = JSON.stringify(value);
  checkChars(json.length, name, mostChars);
  return json;
}

/** Throws unless JSON can hold the value at this path. It does not look at the value's parts. */
export function checkPlain(value: unknown, path: Path): void {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
    return;
  if (!isPlainContainer(value)) {
    const what = typeof value === "number" ? show(value) : `of type ${value?.constructor?.name}`;
    throw new TypeError(`${formatPath(path)} is ${what}, which JSON cannot hold.`);
  }
  checkLevels(path.length, `${path[0]}`);
}

export function checkChars(chars: number, name: string, mostChars: number): void {
  if (chars > mostChars)
    throw new RangeError(`${name} is ${chars} characters as JSON, and ${mostChars} is the most.`);
}

export function checkLevels(levels: number, name: string): void {
  if (levels > GAME_LIMITS.nesting)
    throw new RangeError(`${name} must nest ${GAME_LIMITS.nesting} levels deep at most.`);
}

function checkDeeply(value: unknown, path: Path): void {
  checkPlain(value, path);
  if (!isContainer(value)) return;
  const isList = Array.isArray(value);
  for (const [key, part] of isList ? value.entries() : Object.entries(value)) {
    if (part !== undefined || isList) checkDeeply(part, [...path, key]);
  }
}
