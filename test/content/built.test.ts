import { expect, test } from "vitest";
import { buildContent, partsOfBuild } from "../../src/content/built.ts";
import { loadContent } from "../../src/content/load.ts";
import { publicContent } from "../../src/content/public.ts";
import { compileRules } from "../../src/content/rules.ts";
import { content } from "../support/content.ts";

const written = JSON.stringify(buildContent(content));

/** As a worker starts on dist/content.json, after `change` has edited that. */
function start(change = (_build) => {}) {
  const build = JSON.parse(written);
  change(build);
  const { source, passedLands, navmeshes } = partsOfBuild(build);
  return { content: loadContent(source, passedLands), navmeshes };
}

test("a build gives clients and replays the content that went into it, and no more", () => {
  const started = start();
  expect(started.content).toEqual(content);
  expect(compileRules({ ...started.content, navmeshes: started.navmeshes }).content).toEqual(
    publicContent(content),
  );
});

test("a worker takes a build's word for the ground of a land", () => {
  const unsound = structuredClone(content);
  unsound.lands["driftwood-cove"].nodes.shore.shell = 2000;
  const { source, passedLands } = partsOfBuild(JSON.parse(JSON.stringify(buildContent(unsound))));
  expect(loadContent(source, passedLands)).toEqual(unsound);
  expect(() => loadContent(source)).toThrow("does not fit");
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
  const started = start((build) => Object.assign(build, { navmeshes, passedLands: undefined }));
  expect(started).toEqual({ content, navmeshes: undefined });
});
