import { expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { describeFault } from "../../src/faults/fault.ts";
import { checkScenario } from "../../src/scenario/load.ts";
import { content } from "../support/content.ts";
import { field, stage } from "../support/scenario.ts";
import { DUNGEON, dungeon, faultsOf, TIDE_WORDS } from "./dungeon.ts";
import { edited } from "./edit.ts";

const table = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, make(i)]));
const POINT = { kind: "point", at: [0.5, 0.5] };
const PICKUP = { kind: "pickup", at: [0.5, 0.5], item: "key" };
const rats = (count, fields = {}) => ({ kind: "spawn", type: "rat", at: [0.5, 0.5], count, ...fields });

/** Areas in a ring, each with a portal to the next. */
function ring(count, side, objects = (_area) => ({})) {
  const areas = table(count, (i) => ({
    rows: field(side, side),
    objects: { on: { kind: "portal", rect: [1, 1, 1, 1], to: `n${(i + 1) % count}.on` }, ...objects(i) },
  }));
  return { ...DUNGEON, world: { start: "n0.on" }, areas };
}

/** `total` objects, dealt to the areas of a ring, 1,000 to each. */
const dealt = (total, object) => (area) => table(Math.min(1000, total - area * 1000), () => object);

test.each([
  ["areas", 512, (n) => ring(n, 2)],
  ["objects in one area", 2000, (n) => ring(1, 2, () => table(n - 1, () => POINT))],
  ["pickups", 1500, (n) => ring(2, 2, dealt(n, PICKUP))],
  ["entities", 5000, (n) => ring(3, 2, (area) => ({ rats: rats(area < 2 ? 2000 : n - 4000 - 16) }))],
  ["teams", 13, (n) => ring(1, 2, () => table(n - 3, (i) => rats(1, { team: `t${i}` })))],
])("a game may have so many %s: %i", (_, limit, gameOf) => {
  expect(faultsOf(gameOf(limit))).toEqual([]);
  const faults = faultsOf(gameOf(limit + 1));
  expect(faults).toEqual([expect.stringMatching(`^error: areas.* at most ${limit.toLocaleString("en")}`)]);
  expect(faults[0]).not.toMatch(TIDE_WORDS);
});

test.each([
  ["2,097,152", () => ring(33, 256)],
  ["20,000", () => ring(20, 2, dealt(20_000, POINT))],
  ["250,000", () => ring(4, 256, () => ({ door: { kind: "door", rect: [0, 0, 250, 250] } }))],
])(
  "a game that is over the limit of %s in all is refused before its other faults are looked for",
  (limit, game) => {
    expect(faultsOf({ ...game(), world: 7 })).toEqual([
      expect.stringContaining(`It can have at most ${limit}.`),
    ]);
  },
);

test("a game of 256 areas, each with its enemies and pickups, plays", () => {
  const game = loadContent(
    ring(256, 32, () => ({ rats: rats(10, { at: [20, 20] }), ...table(5, () => PICKUP) })),
  );
  const end = stage({ ticks: 1, players: [{ id: "a" }] }, undefined, game)
    .until(1)
    .end();
  expect(end.enemies).toHaveLength(2560);
});

test("a land's spawn objects count once for each dock", () => {
  const at = content.lands["driftwood-cove"].dock.depositPoint;
  const count = Math.ceil(5000 / content.home.docks.length / 3);
  const objects = table(3, () => ({ kind: "spawn", type: "rusher", at, count }));
  expect(faultsOf(edited({ "lands.driftwood-cove.objects": objects }))).toEqual([
    expect.stringMatching(/^error: lands.driftwood-cove.objects.n0.count is .* at most 5,000/),
  ]);
});

const scenarioFaults = (enemies, game) =>
  checkScenario({ ticks: 1, players: [], enemies }, game).faults.map((fault) => describeFault(fault));
const ownRats = (count, fields = (_i) => ({})) =>
  Array.from({ length: count }, (_, i) => ({ id: `r${i}`, type: "rat", at: [1.5, 1.5], ...fields(i) }));

test("a scenario's enemies are counted with those of spawn objects", () => {
  const game = ring(3, 4, () => ({ rats: rats(1650) }));
  expect(scenarioFaults(ownRats(51), game)).toEqual([
    expect.stringMatching(/^enemies bring the scenario to 5,001 entities/),
  ]);
});

test("a scenario's teams are counted with the content's", () => {
  const enemies = ownRats(10, (i) => ({ team: `t${i}` }));
  expect(scenarioFaults(enemies, dungeon())).toEqual([]);
  expect(scenarioFaults(enemies, dungeon({ "enemies.rat.team": "vermin" }))).toEqual([
    expect.stringMatching(/^enemies\[9\].team is "t9", one of 14 teams/),
  ]);
});
