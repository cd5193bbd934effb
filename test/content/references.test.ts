import { describe, expect, test } from "vitest";
import { checkContent } from "../../src/content/load.ts";
import { edited, faultsAfter } from "./edit.ts";

const COVE = "lands.driftwood-cove";

describe("a reference to nothing is an error that says what was meant", () => {
  test.each([
    ["tide.startingLand", "driftwod-cove", "a land", "driftwood-cove"],
    [`${COVE}.guardArchetypesByBand.shore.0`, "ruhser", "an enemy", "rusher"],
    [`${COVE}.guardArchetypesByBand.shore.0`, " Rusher ", "an enemy", "rusher"],
    ["recipes.club.output", "ｃｌｕｂ", "an item", "club"],
    ["recipes.club.output", "clubs", "an item", "club"],
  ])("%s is %j", (path, typed, kind, meant) => {
    expect(faultsAfter({ [path]: typed })).toEqual([
      `error: ${path.replace(".0", "[0]")} is "${typed}", which is not ${kind}. Did you mean "${meant}"?`,
    ]);
  });

  test("in the pool", () => {
    const pool = [...Object.keys(edited({}).lands), "cinder_reach"];
    expect(faultsAfter({ "tide.pool": pool })).toEqual([
      expect.stringMatching(/^error: tide.pool.*mean "cinder-reach"/),
    ]);
  });

  test("in a recipe's inputs", () => {
    expect(faultsAfter({ "recipes.club.inputs": { flnt: 1 } })).toEqual([
      'error: recipes.club.inputs.flnt is not an item. Did you mean "flint"?',
    ]);
  });

  test("in a land's nodes", () => {
    expect(faultsAfter({ [`${COVE}.nodes.mid.shells`]: 1 })).toEqual([
      `error: ${COVE}.nodes.mid.shells is not a resource. Did you mean "shell"?`,
    ]);
  });

  test("even if every JavaScript object answers to it", () => {
    expect(
      faultsAfter({ "recipes.club.inputs": { constructor: 1 }, "tide.startingLand": "toString" }),
    ).toEqual([
      expect.stringMatching(/^error: tide.startingLand is "toString", which is not a land/),
      expect.stringMatching(/^error: recipes.club.inputs.constructor is not an item/),
    ]);
  });
});

test("gear does not grow in nodes", () => {
  expect(faultsAfter({ [`${COVE}.nodes.mid.club`]: 1 })).toEqual([
    expect.stringMatching(/^error: .*club is not a resource/),
  ]);
});

describe("supply", () => {
  const MOSS = { "items.moss": { kind: "resource", source: "lantern-marsh" } };
  const POULTICE = { "recipes.poultice": { inputs: { moss: 1 }, output: "club" } };
  const ofMoss = (changes) => faultsAfter(changes).filter((fault) => fault.includes("moss"));

  test("a recipe whose sole source has left the pool gets a warning that names both, and still loads", () => {
    const changes = { ...MOSS, ...POULTICE, "lands.lantern-marsh.nodes.mid.moss": 1 };
    expect(ofMoss(changes)).toEqual([]);
    const shrunk = { ...changes, "tide.pool": ["driftwood-cove"] };
    expect(ofMoss(shrunk)).toEqual([
      'warning: recipes.poultice.inputs.moss comes from "lantern-marsh", which the tide does not bring. The recipe "poultice" is starved of it.',
    ]);
    expect(checkContent(edited(shrunk)).content).toBeDefined();
  });

  test("content that has lost a land still loads, with warnings", () => {
    const changes = { "lands.cinder-reach": undefined, "tide.pool": undefined };
    expect(faultsAfter(changes)).toContainEqual(
      expect.stringMatching(/^warning: items.iron.source is "cinder-reach", which is not a land/),
    );
    expect(faultsAfter(changes)).toContainEqual(
      expect.stringMatching(/^warning: .*"cinder-reach".*recipe "iron-plate"/),
    );
    expect(checkContent(edited(changes)).content).toBeDefined();
  });

  test("a source with no nodes of its resource gets a warning", () => {
    expect(faultsAfter(MOSS)).toEqual([
      expect.stringMatching(/^warning: items.moss.source is "lantern-marsh", which has no nodes of it/),
    ]);
  });

  test("an input that is neither found nor crafted gets a warning", () => {
    const changes = { "items.moss": { kind: "resource" }, ...POULTICE };
    expect(ofMoss(changes)).toEqual([
      expect.stringMatching(/^warning: .*made by no recipe, and found on no land/),
    ]);
    expect(ofMoss({ ...changes, "recipes.compost": { inputs: { reed: 1 }, output: "moss" } })).toEqual([]);
  });

  test("a recipe that no bag can hold gets a warning", () => {
    const needing = (driftwood) =>
      faultsAfter({ "harvest.bagSlots": 8, "harvest.maxStack": 10, "recipes.club.inputs": { driftwood } });
    expect(needing(80)).toEqual([]);
    expect(needing(81)).toEqual([
      "warning: recipes.club.inputs take 9 slots, and a bag has 8. Nobody can craft this.",
    ]);
  });
});
