import { expect, test, vi } from "vitest";
import { assembleRules } from "../../src/content/assemble.ts";
import { openBuild } from "../../src/content/build-notes.ts";
import { buildContent } from "../../src/content/built.ts";
import { examine } from "../../src/content/examine.ts";
import { loadContent } from "../../src/content/load.ts";
import { compileRules } from "../../src/content/rules.ts";
import { content } from "../support/content.ts";

const written = JSON.stringify(buildContent(content));

/** As a worker starts on dist/content.json, after `change` has edited that. */
function start(change = (_build) => {}) {
  const build = JSON.parse(written);
  change(build);
  const spy = vi.fn(examine);
  return { ...openBuild(build, spy), wasChecked: spy.mock.calls.length > 0 };
}

test("a worker does not check what was built, and plays by the same rules as if it had", () => {
  const { content: opened, analysis, wasChecked } = start();
  expect([opened, wasChecked]).toEqual([content, false]);
  expect(assembleRules(opened, analysis)).toEqual(compileRules(content));
});

test("a build writes out the defaults that the worker will not", () => {
  const { combat: _, ...bare } = content;
  const built = JSON.parse(JSON.stringify(buildContent(bare)));
  expect(openBuild(built, examine).content.combat).toEqual(loadContent(bare).combat);
});

test("a worker that changes a value after the build plays by it, under a new hash", () => {
  const { content: opened, analysis } = start(({ movement }) => Object.assign(movement, { moveSpeed: 6.5 }));
  expect(opened.movement.moveSpeed).toBe(6.5);
  expect(analysis.dataHash).toBe(compileRules(opened).content.dataHash);
  expect(analysis.dataHash).not.toBe(start().analysis.dataHash);
});

test("a build by another release is checked again", () => {
  const started = start((build) => Object.assign(build, { seal: build.seal.replace(/^\S+/, "0.1.9") }));
  expect(started.wasChecked).toBe(true);
});

test("a worker takes a build's word for the ground of a land", () => {
  const unsound = structuredClone(content);
  unsound.lands["driftwood-cove"].nodes.shore.shell = 2000;
  const { seal: _, ...build } = JSON.parse(JSON.stringify(buildContent(unsound)));
  expect(openBuild(build, examine).content).toEqual(unsound);
  expect(() => openBuild(unsound, examine)).toThrow("does not fit");
});

test.each([
  [
    "a land",
    ({ lands }) => Object.assign(lands["driftwood-cove"].nodes.shore, { shell: 2000 }),
    "does not fit",
  ],
  [
    "a land's budget",
    (build) => Object.assign(build["land-dock"], { landTemplateBudgetMB: 0.001 }),
    "weighs",
  ],
  ["what a land names", ({ enemies }) => delete enemies.rusher, "not an enemy"],
])("a worker that changes %s after the build has it checked again", (_, change, cause) => {
  expect(() => start(change)).toThrow(cause);
});

test("a build by 0.1.0 loads, without its meshes", () => {
  const navmeshes = { key: [{ column: 0, row: 0, vertices: [], polygons: [] }] };
  const started = start((build) =>
    Object.assign(build, { navmeshes, passedLands: undefined, seal: undefined, analysis: undefined }),
  );
  expect(started).toMatchObject({ content, navmeshes: undefined, wasChecked: true });
});
