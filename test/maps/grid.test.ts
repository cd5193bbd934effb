import { expect, test } from "vitest";
import { refusalOf, sketchOf } from "./support.ts";

const GRID = "D,.#\n~TS=\n";
const MOVING_AI = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

test("a text grid keeps its cells, and its letters mark the dock and spawn points", () => {
  expect(sketchOf({ "a.txt": GRID })).toMatchObject({
    rows: ["=,.#", "~T.="],
    markers: [
      { kind: "dock", at: { x: 0.5, y: 0.5 } },
      { kind: "spawn", at: { x: 2.5, y: 1.5 } },
    ],
  });
});

test("a Moving AI map's letters have their own meanings", () => {
  expect(sketchOf({ "a.map": MOVING_AI })).toMatchObject({ rows: ["..,#", "#T~."], markers: [] });
});

test.each([
  ["Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["blank lines and spaces round it", (text) => `\n  ${text.replaceAll("\n", " \n  ")}\n\n`],
])("a grid saved with %s reads the same", (_, resave) => {
  for (const text of [GRID, MOVING_AI])
    expect(sketchOf({ a: resave(text) }).rows).toEqual(sketchOf({ a: text }).rows);
});

test.each([
  ["...\n .x.", 'a:2:3  "x" is not a cell. Use . ground'],
  ["...\n\n...", "a:2:1  This row has 0 cells, but the first has 3."],
  [".".repeat(257), "The map is 257 × 1 cells"],
  [
    MOVING_AI.replace("height 2", "height 3"),
    `a:2:1  The header says "height 3", but the cells' height is 2.`,
  ],
  [MOVING_AI.replace("width 4\n", ""), 'Add the line "width 4".'],
  [MOVING_AI.replace("map\n", ""), "The header has no end."],
  ["type octile\nmap\n", "The map has no cells."],
])("a faulty grid is refused at its place: %#", (text, message) => {
  expect(refusalOf(() => sketchOf({ a: text }))).toMatch(message);
});

test("--blocked is refused for a map without layers", () => {
  expect(refusalOf(() => sketchOf({ a: GRID }, ["Walls"]))).toMatch("This map has no layers");
});
