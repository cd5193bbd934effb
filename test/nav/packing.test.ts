import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withNavmeshes } from "../../src/content/built.ts";
import { compileRules } from "../../src/content/rules.ts";
import { bakeMesh } from "../../src/sim/map/navmesh/bake.ts";
import { meshKey } from "../../src/sim/map/navmesh/mesh.ts";
import { packTile, unpackTile } from "../../src/sim/map/navmesh/packing.ts";
import { patchesOf, TILE_LANES } from "../../src/sim/map/navmesh/patches.ts";
import { compileTerrain } from "../../src/sim/map/terrain.ts";
import { randomFrom } from "../../src/sim/math/random.ts";
import { landsOf, removeLand } from "../../src/sim/modules/tide/lands.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { createWorld } from "../../src/sim/start.ts";
import { tick } from "../../src/sim/tick.ts";
import { content } from "../support/content.ts";
import { until } from "../support/until.ts";
import { grid, groundAt } from "./support.ts";

const random = randomFrom("packing");
const rocky = compileTerrain(grid(256, 256, () => random() < 0.05));

function worldOn(rules, pinnedLand) {
  const world = createWorld(rules, newWorldRecord(rules, "nav", "standard", 0), {
    pinnedLand,
    guards: false,
  });
  tick(world, { nowMs: 0, moves: [], commands: [] });
  return world;
}

test.each([
  [0, 0],
  [3, 2],
])("the tile at %i, %i of the largest land comes back as it was packed", (column, row) => {
  const [left, top] = [column * TILE_LANES, row * TILE_LANES];
  const patches = patchesOf(rocky, { left, top, right: left + TILE_LANES, bottom: top + TILE_LANES });
  expect(patches.length).toBeGreaterThan(100);
  expect(unpackTile(packTile({ column, row, patches }))).toEqual({ column, row, patches });
});

test("the mesh of a large rocky land weighs less than its rows", () => {
  expect(JSON.stringify(bakeMesh(rocky)).length).toBeLessThan(256 * 256);
});

test("a land's mesh is unpacked once, when it is first searched, and no other is", () => {
  const read = [];
  const built = withNavmeshes(content);
  const navmeshes = new Proxy(built.navmeshes, { get: (meshes, key) => read.push(key) && meshes[key] });
  const rules = compileRules({ ...structuredClone(content), navmeshes });
  const worlds = [worldOn(rules, "warden-keep"), worldOn(rules, "warden-keep")];
  expect(read).toEqual([]);
  for (const world of worlds) groundAt(world, 0);
  expect(read).toEqual([meshKey(content.lands["warden-keep"].rows)]);
});

test("an unpacked mesh is let go once no world has its land", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  setFlagsFromString("--no-expose-gc");
  const world = worldOn(compileRules(structuredClone(content)), "warden-keep");
  const ground = new WeakRef(groundAt(world, 0));
  removeLand(world, world.tide, landsOf(world)[0]);
  // To look at a weak reference keeps its target until the task ends, so each collection comes first.
  await until(() => {
    collect();
    return ground.deref() === undefined;
  });
  // The content was in use all along, so it is not what held the mesh.
  expect(world.rules.tide.lands.has("warden-keep")).toBe(true);
});
