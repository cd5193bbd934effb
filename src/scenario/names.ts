import { errorAt, type Fault } from "../faults/fault.ts";
import type { Path } from "../faults/path.ts";
import { didYouMean, show } from "../faults/wording.ts";

/** The error for a name that is none of those `known`, if it is not. `kind` reads as in "there is no such pet". */
export function unknown(path: Path, name: string, known: string[], kind: string): Fault[] {
  if (known.includes(name)) return [];
  return [errorAt(path, `is ${show(name)}, but there is no such ${kind}.${didYouMean(name, known)}`)];
}
