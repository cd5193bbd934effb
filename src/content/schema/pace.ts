// The times of a tide, which content, a request and a stored world all give.

import * as z from "zod";
import { valueAt } from "../../faults/path.ts";
import type { Pace } from "../../sim/modules/tide/definitions.ts";

const YEAR_SECS = 365 * 86_400;
const tideSecs = z
  .number()
  .min(0)
  .max(100 * YEAR_SECS);

export const DEFAULT_PACES = {
  standard: { windowSecs: 158_400, absentSecs: 14_400, graceSecs: 20, preloadSecs: 60 },
  quick: { windowSecs: 180, absentSecs: 40, graceSecs: 20, preloadSecs: 15 },
};

/** With `defaults`, any of its times may be left out. */
export function pace(defaults?: Pace) {
  const time = (key: keyof Pace, schema = tideSecs) =>
    (defaults ? schema.default(defaults[key]) : schema) as typeof schema;
  return z
    .strictObject({
      windowSecs: time("windowSecs", tideSecs.min(0.1)).describe("How long a land stays docked."),
      absentSecs: time("absentSecs").describe("From its closing to the next docking."),
      graceSecs: time("graceSecs").describe("How long it stays in sight after closing."),
      preloadSecs: time("preloadSecs").describe("How long the next is in sight before docking."),
    })
    .refine(({ graceSecs, absentSecs }) => graceSecs <= absentSecs, {
      path: ["graceSecs"],
      message: "It cannot be longer than absentSecs: a land must be gone before the next one docks.",
      // Left to itself, zod skips this rule when any other key is malformed.
      when: ({ value }) =>
        ["graceSecs", "absentSecs"].every((key) => typeof valueAt(value, [key]) === "number"),
    });
}

export const paceSchema = pace();
