import { expect, test } from "vitest";
import { isNewRun } from "../../web/play/outage.ts";

/** A view of a run that is so many seconds old, seen at that time. */
const seen = (ageSecs, atSecs) => ({ tick: ageSecs * 50, atMs: atSecs * 1000 });

test.each([
  ["a dropped socket", seen(100, 100), seen(105, 105), false],
  ["ten minutes away while friends play on", seen(10, 10), seen(610, 610), false],
  ["a restart that resumes a second back", seen(100, 100), seen(99, 102), false],
  ["a restart that loses a write of the journal", seen(100, 100), seen(98, 102), false],
  ["an outage of 55 s, in a young run", seen(5.5, 5.5), seen(5, 60.5), false],
  ["an outage of 60 s", seen(100, 100), seen(0.02, 160), true],
  ["a dropped journal", seen(100, 100), seen(0.02, 101), true],
  ["a dropped journal, in a young run", seen(2, 2), seen(0.02, 3), true],
  [
    "a new run that a friend has played for longer than the old one lasted",
    seen(30, 30),
    seen(200, 300),
    true,
  ],
])("whether the fight was reset, after %s", (_what, before, after, reset) => {
  expect(isNewRun(before, after)).toBe(reset);
});
