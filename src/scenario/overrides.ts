// A scenario's `set`: changes to the content, each named by a path such as "enemies.rusher.hp".

import { describeFault, errorAt, type Fault } from "../sim/content/faults.ts";
import { formatPath, isRecord, type Path, startsWith, valueAt } from "../sim/content/path.ts";
import { counted, didYouMean, show } from "../sim/content/wording.ts";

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

/** A folder's files can be named either way: "lands/cove" or "lands.cove". */
function stepsOf(key: string): string[] {
  return key.split(/[./]/);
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

/** Moves a fault of the changed content to the entry of `set` that caused it, as far as that can be told. */
export function blameOverride(fault: Fault, set: Overrides, content: unknown): Fault {
  const path = fault.path.map(String);
  const shared = (key: string): number =>
    stepsOf(key).findLastIndex((_, i, steps) => isPrefix(steps, i, path));
  const key = Object.keys(set).reduce((best, each) => (shared(each) >= shared(best) ? each : best), "");
  const steps = stepsOf(key);
  if (startsWith(path, steps)) return { ...fault, path: ["set", key, ...fault.path.slice(steps.length)] };
  const message = `leaves the content at fault: ${describeFault(fault)}${misspelling(steps, content)}`;
  return { severity: fault.severity, path: shared(key) < 0 ? ["set"] : ["set", key], message, inKey: true };
}

function isPrefix(steps: Path, last: number, path: Path): boolean {
  return startsWith(path, steps.slice(0, last + 1));
}

/** A slip in an id makes a new entry, which then lacks every other field. */
function misspelling(steps: string[], content: unknown): string {
  const [file = "", entry = ""] = steps;
  const table = valueAt(content, [file]);
  if (steps.length < 3 || !isRecord(table) || Object.hasOwn(table, entry)) return "";
  return ` There was no ${show(entry)} before.${didYouMean(entry, Object.keys(table))}`;
}
