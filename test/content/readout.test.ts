import { describe, expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { stripTimes } from "../../src/content/readout.ts";
import { edited, faultsAfter } from "./edit.ts";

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

describe("the walks", () => {
  // At 5 steps a second, the mid band is 10 to 20 steps away, or 3 s, and the deep band 21 to 59, or 8 s.
  const causeway = (traversalProfile) => ({
    [COVE]: {
      rows: [".".repeat(60)],
      dock: { at: [0.5, 0.5], side: "west", depositPoint: [2.5, 0.5] },
      bands: { midFrom: 10, deepFrom: 21 },
      traversalProfile,
    },
  });
  const warnings = (shoreToMidSecs, shoreToDeepSecs, more = {}) =>
    faultsAfter({ ...causeway({ shoreToMidSecs, shoreToDeepSecs }), ...more }).filter((fault) =>
      fault.includes("driftwood-cove.traversalProfile"),
    );

  test("without a traversal profile, the strip time takes the walk to the middle of the deep band", () => {
    expect(stripTime(causeway())).toMatchObject({
      measured: true,
      shoreToDeepSecs: 8,
      walks: { mid: { declaredSecs: null, measuredSecs: 3 }, deep: { declaredSecs: null, measuredSecs: 8 } },
    });
  });

  test("with one, it takes what is declared, and gives what is measured beside it", () => {
    expect(stripTime(causeway({ shoreToMidSecs: 4, shoreToDeepSecs: 9 }))).toMatchObject({
      measured: false,
      shoreToDeepSecs: 9,
      walks: { mid: { declaredSecs: 4, measuredSecs: 3 }, deep: { declaredSecs: 9, measuredSecs: 8 } },
    });
  });

  test("a declared walk may be off by a quarter, or by a second", () => {
    expect([...warnings(4, 10), ...warnings(2, 6)]).toEqual([]);
  });

  test.each([
    [4.1, 8, /^warning.*shoreToMidSecs is 4.1, but the walk to the mid band measures 3 s/],
    [3, 10.1, /^warning.*shoreToDeepSecs is 10.1, but the walk to the deep band measures 8 s/],
    [3, 5.9, /^warning.*shoreToDeepSecs is 5.9/],
  ])("%d s and %d s get a warning", (mid, deep, expected) => {
    expect(warnings(mid, deep)).toEqual([expect.stringMatching(expected)]);
  });

  test("they are measured at the players' speed", () => {
    expect(warnings(6, 16, { "movement.moveSpeed": 2.5 })).toEqual([]);
  });
});
