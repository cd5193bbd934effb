import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkLand } from "../../src/content/load.ts";
import { landSchema } from "../../src/content/schema/land.ts";
import { describeFault, isError } from "../../src/faults/fault.ts";
import { landLayout } from "../../src/sim/modules/tide/layout.ts";
import { content, rules } from "../support/content.ts";
import { faultsAfter } from "./edit.ts";

/** Open ground, with other cells where `cellAt` gives one. */
function rowsOf(width, height, cellAt = () => undefined) {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => cellAt(x, y) || ".").join(""),
  );
}

const DOCK = { at: [0.5, 10.5], side: "west", depositPoint: [2.5, 10.5] };
const HOME = { rows: rowsOf(20, 20), spawn: [15.5, 10.5], docks: [DOCK] };
const LAND = {
  rows: rowsOf(20, 20),
  dock: DOCK,
  spawnPoints: { deep: 1 },
  guardArchetypesByBand: { shore: ["rusher"], deep: ["rusher"] },
};

const homeFaults = (home, others) => faultsAfter({ home: { ...HOME, ...home }, ...others });
const landFaults = (land, others) => faultsAfter({ "lands.isle": { ...LAND, ...land }, ...others });
const only = (pattern) => [expect.stringMatching(pattern)];

test("plain islands have no fault", () => {
  expect([...homeFaults({}), ...landFaults({})]).toEqual([]);
});

describe("rows", () => {
  test("are all as long as the first", () => {
    expect(landFaults({ rows: ["...", ".."] })).toEqual([
      'error: lands.isle.rows[1] is "..". It has 2 cells, but the first row has 3.',
    ]);
  });

  test("hold only known cells", () => {
    expect(landFaults({ rows: ["..x"] })).toEqual(only(/^error: .*Cell 3 is "x"/));
  });

  test("make at most 256 by 256 cells", () => {
    expect(landFaults({ rows: rowsOf(256, 256) })).toEqual([]);
    expect(landFaults({ rows: rowsOf(20, 257) })).toEqual(only(/^error: .*at most 256 elements/));
  });
});

describe("a dock", () => {
  test("keeps its deposit point within socketNoBuildRadius", () => {
    const depositAt = (x) => ({ ...DOCK, depositPoint: [x, 10.5] });
    expect(homeFaults({ docks: [depositAt(4.5)] })).toEqual([]);
    expect(homeFaults({ docks: [depositAt(4.75)] })).toEqual([
      "error: home.docks[0].depositPoint is 4.25 from its dock. It must lie within socketNoBuildRadius, 4.",
    ]);
    expect(landFaults({ dock: depositAt(4.75) })).toEqual(
      only(/^error: lands.isle.dock.depositPoint is 4.25 from/),
    );
  });

  test("deposits nobody where they would cross straight back", () => {
    expect(landFaults({ dock: { ...DOCK, depositPoint: [1, 10.5] } })).toEqual(
      only(/^error: .*would cross the dock/),
    );
  });

  test("deposits nobody in the water", () => {
    const rows = rowsOf(20, 20, (x, y) => x === 2 && y === 10 && "~");
    expect(homeFaults({ rows })).toEqual(only(/^error: home.docks\[0\].depositPoint .* is in water/));
  });

  test("stands on the map", () => {
    expect(landFaults({ dock: { ...DOCK, at: [-0.5, 10.5] } })).toEqual(
      only(/^error: lands.isle.dock.at .* is off the map/),
    );
  });

  test("keeps its shore clear: an error at home, and a warning on a land", () => {
    const rockAt = (column) => ({ rows: rowsOf(20, 20, (x, y) => x === column && y === 10 && "#") });
    expect(homeFaults(rockAt(5))).toEqual([]);
    expect(homeFaults(rockAt(4))).toEqual(
      only(/^error: home.docks\[0\] has rock or trees on 1 cell .* \[4.5,10.5\]/),
    );
    expect(landFaults(rockAt(4))).toEqual(only(/^warning: lands.isle.dock has rock or trees/));
  });

  test("does not overlap another", () => {
    expect(homeFaults({ docks: [DOCK, DOCK] })).toEqual(
      only(/^error: home.docks\[1\].at .*would cross the dock/),
    );
  });

  test("is needed by every land that the tide can bring, and by no other", () => {
    expect(landFaults({ dock: undefined })).toEqual(only(/^error: lands.isle.dock is missing/));
    expect(checkLand(content, landSchema.parse({ rows: ["..", ".."] }))).toEqual([]);
  });
});

describe("home", () => {
  test("has free ground beyond each dock's clear shore", () => {
    // One row of ground: cells 0 to 4 are the clear shore, and 5 to 12 lie within 8 of it.
    const causeway = { rows: rowsOf(20, 20, (_, y) => y !== 10 && "~") };
    expect(homeFaults(causeway, { "land-dock.minHomeFreeCells": 8 })).toEqual([]);
    expect(homeFaults(causeway, { "land-dock.minHomeFreeCells": 9 })).toEqual(
      only(/^error: home.docks\[0\] has 8 cells of free ground/),
    );
  });

  test("has its spawn on ground, and nothing else is blamed if it has not", () => {
    expect(homeFaults({ rows: rowsOf(20, 20, (x) => x === 15 && "T") })).toEqual(
      only(/^error: home.spawn .* is in trees/),
    );
  });

  test("has its spawn outside every crossing", () => {
    expect(homeFaults({ spawn: DOCK.at })).toEqual(only(/^error: home.spawn .*would cross the dock/));
  });

  test("can be walked from the spawn to each dock", () => {
    expect(homeFaults({ rows: rowsOf(20, 20, (x) => x === 12 && "~") })).toEqual([
      expect.stringMatching(/^error: home.docks\[0\].at .* cannot be reached on foot from the spawn/),
      expect.stringMatching(/^error: home.docks\[0\].depositPoint .* cannot be reached on foot/),
    ]);
  });
});

describe("a land", () => {
  test("gets a warning unless its deep band has more spawn points than its shore", () => {
    expect(landFaults({ spawnPoints: { shore: 2, deep: 3 } })).toEqual([]);
    expect(landFaults({ spawnPoints: { shore: 2, deep: 2 } })).toEqual(
      only(/^warning: lands.isle.spawnPoints.deep is 2.*shore's 2/),
    );
  });

  test("gets a warning for spawn points that no enemy may guard", () => {
    expect(landFaults({ spawnPoints: { mid: 1, deep: 1 } })).toEqual(
      only(/^warning: lands.isle.spawnPoints.mid .*names no enemy/),
    );
  });

  test("begins its mid band before its deep band", () => {
    expect(landFaults({ bands: { midFrom: 900, deepFrom: 900 } })).toEqual(
      only(/^error: .*mid band must begin before/),
    );
  });

  test("has a cell within walking reach for every node and spawn point of a band", () => {
    // One row of 20 cells, of which the last 5 are deep.
    const causeway = {
      rows: rowsOf(20, 20, (_, y) => y !== 10 && "~"),
      bands: { midFrom: 10, deepFrom: 15 },
    };
    expect(landFaults({ ...causeway, nodes: { deep: { flint: 4 } } })).toEqual([]);
    expect(landFaults({ ...causeway, nodes: { deep: { flint: 5 } } })).toEqual(
      only(/^error: lands.isle.nodes.deep does not fit.* 5 cells .* 5 nodes and 1 spawn point/),
    );
  });

  test("gets a warning when over a tenth of its ground is cut off", () => {
    const riverAt = (column) => ({ rows: rowsOf(21, 20, (x) => x === column && "~") });
    expect(landFaults(riverAt(18))).toEqual([]);
    expect(landFaults(riverAt(17))).toEqual(
      only(/^warning: .* \[18.5,0.5\] .* Of 400 cells of ground, 60 are cut off/),
    );
  });

  test("fits its size budget, counted in bytes and with its meta", () => {
    const weighing = (meta) => landFaults({ meta }, { "land-dock.landTemplateBudgetMB": 0.1 });
    expect(weighing("e".repeat(60_000))).toEqual([]);
    expect(weighing("é".repeat(60_000))).toEqual(
      only(/^error: lands.isle weighs 0.12\d* MB, and landTemplateBudgetMB is 0.1/),
    );
  });

  test("from outside the content is held to the same rules, with paths that start at the land", () => {
    const land = landSchema.parse({ ...LAND, guardArchetypesByBand: { deep: ["spacr"] } });
    expect(checkLand(content, land).map((fault) => describeFault(fault))).toEqual([
      'guardArchetypesByBand.deep[0] is "spacr", which is not an enemy. Did you mean "spacer"?',
    ]);
  });

  test("passes exactly when its layout can place everything", () => {
    const verdicts = new Set();
    const walls = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 400, maxLength: 400 });
    const agrees = fc.property(walls, fc.nat(60), (cells, flint) => {
      const rows = rowsOf(20, 20, (x, y) => x > 4 && cells[y * 20 + x] === 0 && "#");
      const land = landSchema.parse({ ...LAND, rows, nodes: { deep: { flint } } });
      const { nodes, spawnPoints } = landLayout(rules.islands, land, 0, "any");
      const passes = !checkLand(content, land).some(isError);
      verdicts.add(passes);
      expect(passes).toBe(nodes.length === flint && spawnPoints.length === 1);
    });
    fc.assert(agrees, { seed: 1, numRuns: 60 });
    expect(verdicts.size).toBe(2);
  });
});
