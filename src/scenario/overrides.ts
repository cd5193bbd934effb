// A scenario's `set`: changes to the content, each named by a path such as "enemies.rusher.hp".

import { TOP_LEVEL_FOLDERS } from "../content/schema/constants.ts";
import { describeFault, errorAt, type Fault } from "../faults/fault.ts";
import { formatPath, isRecord, type Path, startsWith, valueAt } from "../faults/path.ts";
import { counted, nearest, show } from "../faults/wording.ts";

type Overrides = Record<string, unknown>;

/** A changed copy of the content. `null` removes what the path names. */
export function applyOverrides(content: unknown, set: Overrides): { changed: unknown; faults: Fault[] } {
  const changed = structuredClone(content);
  const faults = Object.entries(set).flatMap(([key, value]) => {
    const cause = put(changed, stepsOf(key), structuredClone(value));
    return cause ? [{ ...errorAt(["set", key], `leads nowhere. ${cause}`), inKey: true }] : [];
  });
  return { changed, faults };
}

/** A folder's files can be named either way: "lands/cove" or "lands.cove". Faults print "attacks[0]". */
function stepsOf(key: string): string[] {
  const steps = key.replace(/\[(\d+)\]/g, ".$1").split(/[./]/);
  return TOP_LEVEL_FOLDERS.some((folder) => folder === steps[0]) ? ["ai", ...steps] : steps;
}

/** Returns why it cannot be done, if it cannot. */
function put(root: unknown, steps: string[], value: unknown): string | undefined {
  let parent = root;
  for (const [depth, step] of steps.entries()) {
    const name = formatPath(steps.slice(0, depth));
    if (step === "" || step === "__proto__") return `${show(step)} cannot be a part of a path.`;
    if (Array.isArray(parent)) {
      if (!isIndex(step) || Number(step) > parent.length)
        return `${name} is a list of ${counted(parent.length, "element")}, numbered from 0.`;
    } else if (!isRecord(parent)) {
      return `${name} is ${show(parent)}, which has no parts.`;
    }
    const next = steps[depth + 1];
    if (next === undefined)
      return value === null ? remove(parent, step) : void Reflect.set(parent, step, value);
    if (valueAt(parent, [step]) === undefined) Reflect.set(parent, step, isIndex(next) ? [] : {});
    parent = valueAt(parent, [step]);
  }
  return undefined;
}

function remove(parent: object, step: string): undefined {
  if (Array.isArray(parent)) parent.splice(Number(step), 1);
  else Reflect.deleteProperty(parent, step);
  return undefined;
}

function isIndex(step: string): boolean {
  return /^\d+$/.test(step);
}

/** Moves the faults of the changed content to the entries of `set` that caused them, as far as that can be told. */
export function blameOverrides(faults: Fault[], set: Overrides, content: unknown): Fault[] {
  const misspelt = new Set<string>();
  return faults.flatMap((fault) => {
    const path = fault.path.map(String);
    const key = closestKey(Object.keys(set), path);
    if (key === undefined) return errorAt(["set"], `leaves the content at fault: ${describeFault(fault)}`);
    const steps = stepsOf(key);
    if (startsWith(path, steps)) return { ...fault, path: ["set", key, ...fault.path.slice(steps.length)] };
    // A misspelt id makes a new entry, which has a fault for each field that it lacks. Report only the first.
    if (misspelt.has(key)) return [];
    const slip = slipIn(steps, content);
    if (slip) misspelt.add(key);
    const message = `leaves the content at fault: ${describeFault(fault)}${slip}`;
    return { ...errorAt(["set", key], message), inKey: true };
  });
}

/**
 * The key that shares the longest prefix with this path. Of equals it is the last, since that was applied last.
 */
function closestKey(keys: string[], path: Path): string | undefined {
  for (let depth = path.length; depth > 0; depth--) {
    const key = keys.findLast((each) => startsWith(stepsOf(each), path.slice(0, depth)));
    if (key !== undefined) return key;
  }
  return keys.length === 1 ? keys[0] : undefined;
}

function slipIn([file = "", entry = "", ...rest]: string[], content: unknown): string {
  const table = valueAt(content, [file]);
  if (rest.length === 0 || !isRecord(table) || Object.hasOwn(table, entry)) return "";
  const meant = nearest(entry, Object.keys(table));
  return meant === undefined ? "" : ` There was no ${show(entry)} before. Did you mean ${show(meant)}?`;
}
