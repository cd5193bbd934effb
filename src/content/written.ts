import type { Fault } from "../faults/fault.ts";
import { type Path, valueAt } from "../faults/path.ts";

/** What a draft cannot tell: whether a value that it lacks was left out or malformed, and whether one is a default. */
export interface Written {
  /** The files have it, soundly or not, and no default stands in for it. */
  has(path: Path): boolean;
  /** It is malformed or misspelt, or lies within something that is. */
  isMalformed(path: Path): boolean;
  /** As `isMalformed`, or any part of it is. */
  isDoubtful(path: Path): boolean;
}

/** Each answer takes a few look-ups, however many faults there are. */
export function writtenIn(source: unknown, malformed: readonly Fault[] = []): Written {
  const causes = malformed.map(({ path, meant }) => (meant ? path.with(-1, meant) : path));
  const exact = new Set(causes.map((path) => JSON.stringify(path)));
  const around = new Set(causes.flatMap(prefixesOf));
  const isMalformed = (path: Path): boolean =>
    exact.size > 0 && prefixesOf(path).some((key) => exact.has(key));
  return {
    has: (path) => valueAt(source, path) !== undefined || isMalformed(path),
    isMalformed,
    isDoubtful: (path) => around.has(JSON.stringify(path)) || isMalformed(path),
  };
}

function prefixesOf(path: Path): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => JSON.stringify(path.slice(0, length)));
}
