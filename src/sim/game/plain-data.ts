import { formatPath, type Path } from "../content/path.ts";
import { show } from "../content/wording.ts";

export const GAME_LIMITS = {
  /** The state is in each second of the journal, and is written whole when it changes. */
  stateChars: 128 * 1024,
  eventChars: 4 * 1024,
  /** Well within what an import may nest. */
  nesting: 16,
} as const;

/** As JSON. Throws if JSON would change it, because a run must be the same after it is saved. */
export function plainJson(value: unknown, name: string, mostChars: number): string {
  checkPlain(value, [name]);
  const json = JSON.stringify(value);
  if (json.length <= mostChars) return json;
  throw new RangeError(`${name} is ${json.length} characters as JSON, and ${mostChars} is the most.`);
}

function checkPlain(value: unknown, path: Path): void {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
    return;
  const isList = Array.isArray(value);
  if (
    !isList &&
    (typeof value !== "object" || ![Object.prototype, null].includes(Object.getPrototypeOf(value)))
  ) {
    const what = typeof value === "number" ? show(value) : `of type ${value?.constructor?.name}`;
    throw new TypeError(`${formatPath(path)} is ${what}, which JSON cannot hold.`);
  }
  if (path.length > GAME_LIMITS.nesting)
    throw new RangeError(`${path[0]} must nest ${GAME_LIMITS.nesting} levels deep at most.`);
  for (const [key, part] of isList ? value.entries() : Object.entries(value as object)) {
    if (part !== undefined || isList) checkPlain(part, [...path, key]);
  }
}
