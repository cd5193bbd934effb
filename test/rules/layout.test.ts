import { describe, expect, test } from "vitest";
import { composeGuards } from "../../src/sim/modules/tide/guards.ts";
import { dockOf } from "../../src/sim/modules/tide/lands.ts";
import { landLayout } from "../../src/sim/modules/tide/layout.ts";
import { variationOf } from "../../src/sim/modules/tide/visit.ts";
import { rules } from "../support/content.ts";
import { stage } from "../support/scenario.ts";
import { gap } from "./builders.ts";

const BANDS = ["shore", "mid", "deep"];
const VARIATIONS = Array.from({ length: 8 }, (_, cycle) => variationOf("layout", 0, cycle));
const layoutOf = (id, variation) => landLayout(rules.tide, rules.tide.lands.get(id), 0, variation);
const cellOf = ({ x, y }) => `${Math.floor(x)},${Math.floor(y)}`;

function tally(things, keyOf) {
  const counts = {};
  for (const thing of things) counts[keyOf(thing)] = (counts[keyOf(thing)] ?? 0) + 1;
  return counts;
}

/** A flood over the rows as they are written, which shares nothing with the sim's survey. */
function walkable({ rows, dock }) {
  const cells = new Set([dock.depositPoint.map(Math.floor).join()]);
  for (const cell of cells) {
    const [x, y] = cell.split(",").map(Number);
    for (const next of [`${x + 1},${y}`, `${x - 1},${y}`, `${x},${y + 1}`, `${x},${y - 1}`]) {
      const [column, row] = next.split(",");
      if (/[.,=]/.test(rows[row]?.[column] ?? "#")) cells.add(next);
    }
  }
  return cells;
}

describe.each([...rules.tide.lands])("the layout of %s", (id, template) => {
  const layouts = VARIATIONS.map((variation) => layoutOf(id, variation));

  test("it is pure", () => {
    expect(layoutOf(id, VARIATIONS[0])).toEqual(layouts[0]);
  });

  test("counts never vary", () => {
    const written = BANDS.flatMap((band) =>
      Object.entries(template.nodes[band]).map(([item, count]) => [`${band} ${item}`, count]),
    );
    for (const { nodes, spawnPoints, scatter } of layouts) {
      expect(tally(nodes, ({ band, item }) => `${band} ${item}`)).toEqual(Object.fromEntries(written));
      expect({ shore: 0, mid: 0, deep: 0, ...tally(spawnPoints, ({ band }) => band) }).toEqual(
        template.spawnPoints,
      );
      expect(tally(scatter, ({ kind }) => kind)).toEqual(template.scatter);
    }
  });

  test("places differ in every docking", () => {
    for (const part of ["nodes", "spawnPoints", "scatter"])
      expect(new Set(layouts.map((layout) => layout[part].map(cellOf).join())).size).toBe(layouts.length);
  });

  test("all that is placed can be reached on foot, has a cell of its own, and leaves the dock's shore clear", () => {
    const ground = walkable(template);
    const [x, y] = template.dock.at;
    for (const { nodes, spawnPoints, scatter } of layouts) {
      const placed = [...nodes, ...spawnPoints];
      expect([...placed, ...scatter].filter((thing) => !ground.has(cellOf(thing)))).toEqual([]);
      expect(new Set(placed.map(cellOf)).size).toBe(placed.length);
      expect(placed.filter((thing) => gap(thing, { x, y }) <= 4)).toEqual([]);
    }
  });
});

describe("the starting land", () => {
  const id = rules.tide.startingLand;
  const layouts = VARIATIONS.map((variation) => layoutOf(id, variation));
  const compose = (i) =>
    composeGuards(rules, rules.tide, { dock: 0, template: id, variation: VARIATIONS[i] }, layouts[i]);
  const compositions = VARIATIONS.map((_, i) => compose(i));

  test("it has 73 nodes of 6 units, and 1, 2 and 3 spawn points on its bands", () => {
    expect(layouts[0].nodes.map(({ units }) => units)).toEqual(Array(73).fill(6));
    expect(tally(layouts[0].spawnPoints, ({ band }) => band)).toEqual({ shore: 1, mid: 2, deep: 3 });
  });

  test("its guards are a pure function of the docking, and differ from one to the next", () => {
    expect(compose(0)).toEqual(compositions[0]);
    expect(new Set(compositions.map((guards) => guards.map(({ type }) => type.id).join())).size).toBe(
      VARIATIONS.length,
    );
  });

  test("a post has 0 to 1 guards on the shore, 1 to 2 in the middle and 2 to 3 deep, of its band's types", () => {
    const counts = { shore: new Set(), mid: new Set(), deep: new Set() };
    layouts.forEach(({ spawnPoints }, i) => {
      for (const point of spawnPoints) {
        const guards = compositions[i].filter(({ post }) => gap(post, point) === 0);
        counts[point.band].add(guards.length);
        for (const { type } of guards)
          expect(rules.tide.lands.get(id).guardArchetypesByBand[point.band]).toContain(type.id);
      }
    });
    expect(counts).toEqual({ shore: new Set([0, 1]), mid: new Set([1, 2]), deep: new Set([2, 3]) });
  });

  test("a guard patrols 0 to 2 points", () => {
    expect(new Set(compositions.flat().map(({ patrol }) => patrol.length))).toEqual(new Set([0, 1, 2]));
  });

  test("docking spawns exactly that composition, in index order", () => {
    const { enemies } = stage({ seed: "layout" }).world;
    expect(enemies).toMatchObject(
      compositions[0].map(({ type, facing, post, patrol }, index) => ({
        index,
        type,
        facing,
        ai: { post, patrol, dummy: false },
      })),
    );
    expect(new Set(enemies.map(dockOf))).toEqual(new Set([0]));
  });
});
