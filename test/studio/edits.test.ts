import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycle } from "../../src/content/compile/tree-shape.ts";
import {
  add,
  childIds,
  connect,
  detach,
  makeRoot,
  NEW_TREE,
  remove,
  rename,
  shift,
} from "../../web/studio/trees/edits.ts";
import { KINDS, newNode } from "../../web/studio/trees/kinds.ts";
import { layOut } from "../../web/studio/trees/layout.ts";

test("a new node of any kind is sound, but for a decorator's child", () => {
  for (const kind of KINDS) {
    const node = { ...newNode(kind, "slash"), ...(kind.family === "decorator" && { child: "a" }) };
    expect(kind.schema.safeParse(node).error, kind.type).toBeUndefined();
  }
});

test("no run of edits makes a cycle, a second parent, a dangling link or two boxes that overlap", () => {
  const edits = [
    (tree, a, _b, n) => add(tree, newNode(KINDS[n % KINDS.length]), a).tree,
    (tree, a, _b, n) => add(tree, newNode(KINDS[n % 5]), a).tree,
    connect,
    connect,
    detach,
    makeRoot,
    (tree, a) => (Object.keys(tree.nodes).length > 1 ? remove(tree, a) : tree),
    (tree, a, _b, n) => shift(tree, a, n % 2 ? 1 : -1),
    (tree, a, b, n) => rename(tree, a, [b, "constructor", "7", "a b"][n % 4]),
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(99), fc.nat(99)), {
    minLength: 30,
    maxLength: 40,
  });
  const property = fc.property(steps, (run) => {
    let tree = NEW_TREE;
    for (const [edit, m, n] of run) {
      const before = Object.keys(tree.nodes);
      const outcome = edit(tree, before[m % before.length], before[n % before.length], n);
      if (typeof outcome !== "string") tree = outcome;
      const ids = Object.keys(tree.nodes);
      const placed = [tree.root, ...ids.flatMap((id) => childIds(tree, id))];
      expect(findCycle(tree.nodes)).toBeUndefined();
      expect(placed.filter((id, index) => !ids.includes(id) || placed.indexOf(id) < index)).toEqual([]);
      expect(new Set([...layOut(tree).places.values()].map(({ x, y }) => `${x} ${y}`)).size).toBe(ids.length);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a file with a cycle in it is still drawn, so that it can be mended", () => {
  const tree = {
    root: "a",
    nodes: { a: { type: "inverter", child: "b" }, b: { type: "inverter", child: "a" } },
  };
  expect([...layOut(tree).places.keys()]).toEqual(["a", "b"]);
  expect(findCycle(detach(tree, "a").nodes)).toBeUndefined();
});
