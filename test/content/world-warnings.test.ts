import { expect, test } from "vitest";
import { loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";
import { worldWarnings } from "../../src/content/world-warnings.ts";
import { emptyKit } from "../../src/sim/core/inventory.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { rules } from "../support/content.ts";
import { edited } from "./edit.ts";

const fresh = newWorldRecord(rules, "seed", "quick", 0);

test("a world that was made from today's content has no warning", () => {
  expect(worldWarnings(rules, fresh, [emptyKit()])).toEqual([]);
});

test("a known recipe whose source has left the pool is named with that land, and an unknown one is not", () => {
  const shrunk = compileRules(loadContent(edited({ "tide.pool": ["driftwood-cove"] })));
  expect(worldWarnings(shrunk, fresh, [])).toEqual([]);
  expect(worldWarnings(shrunk, { ...fresh, knownRecipes: ["amber-spear"] }, [])).toEqual([
    'The recipe "amber-spear" needs supplies from "lantern-marsh", which the tide no longer brings.',
  ]);
});

test("each land, recipe and item that the content has lost is named once", () => {
  const record = { ...fresh, knownLands: ["atlantis"], knownRecipes: ["trident"] };
  const kit = { ...emptyKit(), slots: [{ item: "pearl", count: 2 }] };
  expect(worldWarnings(rules, record, [kit, kit])).toEqual([
    expect.stringContaining('the land "atlantis"'),
    expect.stringContaining('the recipe "trident"'),
    expect.stringContaining('the item "pearl"'),
  ]);
});
