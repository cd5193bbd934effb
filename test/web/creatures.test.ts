import { expect, test } from "vitest";
import { creatureArt } from "../../web/art/creatures.ts";

const artOf = (tier, meta) => creatureArt({ enemies: { newcomer: { tier, meta } } }, "newcomer");
const shapesOf = (art) => new Set(art.map(({ path }) => path));
const widest = (art) => Math.max(...art.map(({ width }) => width));

test("an enemy with no drawing gets the silhouette of its tier", () => {
  expect(shapesOf(artOf("large"))).not.toEqual(shapesOf(artOf("small")));
});

test("a large enemy that has a drawing keeps it, in a heavier outline", () => {
  const [small, large] = ["small", "large"].map((tier) => artOf(tier, { look: "rusher" }));
  expect(shapesOf(large)).toEqual(shapesOf(small));
  expect(widest(large)).toBeGreaterThan(widest(small));
});
