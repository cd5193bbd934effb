import fc from "fast-check";
import { expect, test } from "vitest";
import { checkContent } from "../../src/content/load.ts";
import { stripTimes } from "../../src/content/readout.ts";
import { compileRules } from "../../src/content/rules.ts";
import { isError } from "../../src/faults/fault.ts";
import { casesOf } from "../support/depth.ts";
import { edited, faultsAfter } from "./edit.ts";

const COVE = "lands.driftwood-cove";

const SLIPS = {
  "combat.maxHp": "100",
  "combat.swingWindupMs": 10,
  "enemies.rusher.moveSpeed": undefined,
  "enemies.rusher.hp": 5000,
  "enemies.rusher.attacks.0.telegraphMs": 300,
  "enemies.rusher.attacks.0.damage": 5000,
  "enemy-ai.aggroRadius": null,
  "enemy-ai.guardDensityByBand.deep": [0, 0],
  "home.spawn": [-1, -1],
  "home.tint": "red",
  "items.flint.kind": "resourse",
  "recipes.club.count": 0,
  "recipes.club.output": "clubs",
  "tide.paces.quick.windowSecs": "long",
  "tide.paces.quick.graceSecs": 1e6,
  [`${COVE}.dock.side`]: "left",
  [`${COVE}.nodes.deep.flint`]: 2000,
  [`${COVE}.guardArchetypesByBand.mid.0`]: "ruhser",
};

test.each(Object.entries(SLIPS))("one slip is one fault: %s", (path, value) => {
  expect(faultsAfter({ [path]: value })).toHaveLength(1);
});

test("no slip hides another", () => {
  const alone = Object.entries(SLIPS).flatMap(([path, value]) => faultsAfter({ [path]: value }));
  expect(faultsAfter(SLIPS).sort()).toEqual(alone.sort());
});

test("a misspelt key is not also reported missing", () => {
  expect(faultsAfter({ "combat.maxHp": undefined, "combat.maxHP": 100 })).toEqual([
    'error: combat.maxHP is not a known key. Did you mean "maxHp"?',
  ]);
  const { dock } = edited({}).lands["driftwood-cove"];
  expect(faultsAfter({ [`${COVE}.dock`]: undefined, [`${COVE}.docks`]: dock })).toEqual([
    `error: ${COVE}.docks is not a known key. Did you mean "dock"?`,
  ]);
});

test.each([
  "enemies",
  "enemies.rusher",
  "items",
  "items.flint",
  "lands",
  COVE,
  `${COVE}.dock`,
  `${COVE}.nodes`,
  "tide",
  "recipes",
])("what refers to a broken %s is not blamed", (path) => {
  expect(faultsAfter({ [path]: 7 })).toEqual([`error: ${path} is 7. It must be an object in { }.`]);
});

function pathsIn(value, path) {
  if (typeof value !== "object" || value === null || /\.(rows|meta)$/.test(path)) return [path];
  return [path, ...Object.entries(value).flatMap(([key, part]) => pathsIn(part, `${path}.${key}`))];
}

test("any value anywhere is either refused with an error or compiles", () => {
  const paths = Object.entries(edited({})).flatMap(([file, value]) => pathsIn(value, file));
  const odd = fc.constantFrom(undefined, 0, -1, 0.5, 1e300, Infinity, "", "toString", [], [[]], [{}], {});
  const holds = fc.property(
    fc.constantFrom(...paths),
    fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
    (path, value) => {
      const { content, faults } = checkContent(edited({ [path]: value }));
      expect(content === undefined).toBe(faults.some(isError));
      if (!content) return;
      compileRules(content);
      expect(stripTimes(content).every((time) => Number.isFinite(time.twoPlayersSecs))).toBe(true);
    },
  );
  fc.assert(holds, { seed: 1, numRuns: casesOf(150) });
});
