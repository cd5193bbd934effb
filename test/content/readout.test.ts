import { expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { stripTimes } from "../../src/content/readout.ts";
import { edited } from "./edit.ts";

const COVE = "lands.driftwood-cove";
const BASE = {
  "harvest.nodeVisitSecs": 20,
  "harvest.unitsPerNode": 6,
  "harvest.bagSlots": 8,
  "harvest.maxStack": 10,
  [`${COVE}.nodes`]: { shore: { driftwood: 22 }, mid: { flint: 27 }, deep: { shell: 24 } },
  [`${COVE}.traversalProfile`]: { shoreToMidSecs: 10, shoreToDeepSecs: 20 },
};

function stripTime(changes) {
  return stripTimes(loadContent(edited({ ...BASE, ...changes }))).find(
    ({ land }) => land === "driftwood-cove",
  );
}

test("73 nodes of 6 units take two players 850 s, and five 372 s", () => {
  expect(stripTime({})).toMatchObject({ nodes: 73, units: 438, twoPlayersSecs: 850, fivePlayersSecs: 372 });
});

test.each([
  ["harvest.nodeVisitSecs", 30, (73 / 2) * 30 + 3 * 40, (73 / 5) * 30 + 2 * 40],
  ["harvest.unitsPerNode", 12, 730 + 6 * 40, 292 + 3 * 40],
  ["harvest.bagSlots", 22, 730 + 40, 292 + 40],
  ["harvest.maxStack", 5, 730 + 6 * 40, 292 + 3 * 40],
  [`${COVE}.traversalProfile.shoreToDeepSecs`, 25, 730 + 3 * 50, 292 + 2 * 50],
])("the strip time follows %s", (path, value, twoPlayersSecs, fivePlayersSecs) => {
  expect(stripTime({ [path]: value })).toMatchObject({ twoPlayersSecs, fivePlayersSecs });
});

test("without a traversal profile, the walk is measured to the middle of the deep band", () => {
  const causeway = {
    rows: [".".repeat(31)],
    dock: { at: [0.5, 0.5], side: "west", depositPoint: [2.5, 0.5] },
    bands: { midFrom: 10, deepFrom: 20 },
  };
  // The deep band is 20 to 30 steps away, at 5 a second.
  expect(stripTime({ [COVE]: causeway })).toMatchObject({ measured: true, shoreToDeepSecs: 5 });
});
