import { errorAt, type Fault } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { didYouMean, show } from "../../faults/wording.ts";

/**
 * The error for an id that its table lacks, if it does. `kind` reads as in "which is not an enemy".
 * A table that could not be read blames nobody.
 */
export function unknownId(
  path: Path,
  id: string | undefined,
  table: object | undefined,
  kind: string,
): Fault[] {
  if (id === undefined || !table || Object.hasOwn(table, id)) return [];
  return [errorAt(path, `is ${show(id)}, which is not ${kind}.${didYouMean(id, Object.keys(table))}`)];
}

/** As `unknownId`, where the id is a key of the object at `path`. */
export function unknownKey(path: Path, id: string, table: object | undefined, kind: string): Fault[] {
  if (!table || Object.hasOwn(table, id)) return [];
  return [{ ...errorAt([...path, id], `is not ${kind}.${didYouMean(id, Object.keys(table))}`), inKey: true }];
}
