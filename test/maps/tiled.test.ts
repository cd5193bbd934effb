import { expect, test } from "vitest";
import { layer, property, refusalOf, sketchOf, tmj, tmx } from "./support.ts";

const rowsOf = (width, height, body, blocked?) =>
  sketchOf({ "a.tmx": tmx(width, height, body) }, blocked).rows;
const tileset = (tiles, size = 16, more = "") =>
  `<tileset firstgid="1" tilewidth="${size}" tileheight="${size}" ${more}>${tiles}</tileset>`;
const collision = (object) => `<tile id="0"><objectgroup>${object}</objectgroup></tile>`;
const objects = (body) => `<objectgroup name="Collisions">${body}</objectgroup>`;

test("a layer's name is taken as a hint, and the author is told", () => {
  const body =
    layer("Sea", ["11111"]) +
    layer("Island", ["01111"]) +
    layer("Walls 2", ["00100"]) +
    layer("Roofs", ["00110"]);
  const { rows, defaults } = sketchOf({ "a.tmx": tmx(5, 1, body) });
  expect(rows).toEqual(["~.#.."]);
  expect(defaults).toEqual([
    'Layer "Sea" is water, going by its name.',
    'Layer "Walls 2" is rock, going by its name.',
  ]);
});

test("with --blocked, the named layers block and no name is guessed at", () => {
  const body =
    layer("Floor", ["1111"]) +
    layer("Walls", ["1000"]) +
    layer("Caf&#233; &amp; bar", ["0100"]) +
    layer("Water", ["0010"]);
  expect(rowsOf(4, 1, body + layer("Bridge", ["0011"]), ["CAFÉ & bar", "Water"])).toEqual([".#~="]);
});

test("a group hands down its role and its offset, and its layers are listed in order", () => {
  const group = `<group name="Props" offsetx="16"><group name="Big" offsety="16">${layer("Crates", ["100", "000"])}</group></group>`;
  const text = tmx(3, 2, layer("Floor", ["111", "111"]) + group + layer("Top", ["000", "000"]));
  for (const name of ["Props", "Props/Big/Crates", "Crates"]) {
    expect(sketchOf({ "a.tmx": text }, [name]).rows).toEqual(["...", ".#."]);
  }
  expect(sketchOf({ "a.tmx": text }).layers).toEqual([
    { name: "Floor", tiles: 6 },
    { name: "Crates", tiles: 1 },
    { name: "Top", tiles: 0 },
  ]);
});

test("--blocked with a name that no layer has is refused", () => {
  expect(refusalOf(() => rowsOf(1, 1, layer("Walls", ["1"]), ["Wals"]))).toMatch(
    /"Wals".*Did you mean "Walls"\?/,
  );
});

test("a hidden layer counts only if something says what it is", () => {
  const body =
    layer("Floor", ["110"]) +
    layer("Draft", ["001"], 'visible="0"') +
    layer("Collision", ["100"], 'visible="0"');
  const { rows, defaults } = sketchOf({ "a.tmx": tmx(3, 1, body) });
  expect(rows).toEqual(["#.~"]);
  expect(defaults.join()).toMatch('hidden layer "Draft"');
});

test("empty cells are sea round drawn ground, ground between drawn walls, or what the map says", () => {
  expect(rowsOf(3, 1, layer("Floor", ["110"]))).toEqual(["..~"]);
  expect(rowsOf(6, 1, layer("Walls", ["111100"]) + layer("Litter", ["000010"]))).toEqual(["####.."]);
  expect(rowsOf(3, 1, property("empty", "rock") + layer("Floor", ["110"]))).toEqual(["..#"]);
});

test("tiles are marked by class or property; planks bridge water, and nothing opens rock", () => {
  const tiles = `<tile id="0" type="water"/><tile id="1" class="planks"/><tile id="2">${property("collides", "true")}</tile>
    <tile id="3">${property("surface", "Trees")}</tile><tile id="4">${property("collides", "false")}</tile>`;
  expect(rowsOf(5, 1, tileset(tiles) + layer("A", ["11345"]) + layer("B", ["92200"]))).toEqual(["~=#T."]);
});

test("a misspelt surface is refused", () => {
  const body = tileset(`<tile id="0">${property("surface", "watr")}</tile>`) + layer("A", ["1"]);
  expect(refusalOf(() => rowsOf(1, 1, body))).toBe(
    'a.tmx  Tile 0 has "watr" as its property "surface". Did you mean "water"?',
  );
});

test("each tile takes its meaning from its own tileset, in XML or JSON, wherever that is kept", () => {
  const sets = '<tileset firstgid="1" source="../sets/a.tsx"/><tileset firstgid="3" source="b.tsj"/>';
  const { rows } = sketchOf({
    "maps/a.tmx": tmx(4, 1, sets + layer("A", ["1234"])),
    "sets/a.tsx": '<tileset><tile id="1" type="rock"/></tileset>',
    "maps/b.tsj": {
      type: "tileset",
      tiles: [{ id: 0, properties: [{ name: "solid", type: "bool", value: true }] }],
    },
  });
  expect(rows).toEqual([".##."]);
});

test("a missing tileset is refused only if it could change the land", () => {
  const sets = `${tileset("")}<tileset firstgid="5" source="gone.tsx"/>`;
  expect(rowsOf(2, 1, sets + layer("A", ["11"]) + layer("B", ["50"]), ["B"])).toEqual(["#."]);
  expect(refusalOf(() => rowsOf(2, 1, sets + layer("A", ["15"])))).toMatch(
    'a.tmx  The tileset "gone.tsx" is missing',
  );
});

test.each([
  ["no way", 0, [".#.", "...", "..."]],
  ["down", 0x40000000, ["...", "...", ".#."]],
  ["diagonally", 0x20000000, ["...", "#..", "..."]],
  ["diagonally and across", 0xa0000000, ["...", "..#", "..."]],
])("a large tile's collision shape follows the tile when it is flipped %s", (_, flips, rows) => {
  const set = tileset(collision('<object x="16" y="0" width="16" height="16"/>'), 48);
  const data = `<layer><data encoding="csv">0,0,0,0,0,0,${flips + 1},0,0</data></layer>`;
  expect(rowsOf(3, 3, property("empty", "ground") + set + data)).toEqual(rows);
});

test.each([
  [
    "a rectangle that spills a little",
    '<object x="14" y="15" width="36" height="18"/>',
    ["....", ".##.", "....", "...."],
  ],
  ["a thin fence", '<object x="0" y="16" width="48" height="2"/>', ["....", "###.", "....", "...."]],
  [
    "a turned rectangle",
    '<object x="32" y="0" width="48" height="16" rotation="90"/>',
    [".#..", ".#..", ".#..", "...."],
  ],
  [
    "an ellipse",
    '<object x="4" y="4" width="56" height="56"><ellipse/></object>',
    [".##.", "####", "####", ".##."],
  ],
  [
    "a polygon",
    '<object x="0" y="0"><polygon points="0,0 48,0 0,48"/></object>',
    ["###.", "##..", "#...", "...."],
  ],
  [
    "a line",
    '<object x="8" y="8"><polyline points="0,0 32,0 32,32"/></object>',
    ["###.", "..#.", "..#.", "...."],
  ],
  [
    "a rectangle far larger than the map",
    '<object x="48" y="-1e8" width="1e8" height="2e8"/>',
    Array(4).fill("...#"),
  ],
])("%s blocks the cells that it reaches well into", (_, object, rows) => {
  expect(rowsOf(4, 4, objects(object))).toEqual(rows);
});

test("an object that shows a tile blocks with that tile's shapes, stretched to its size", () => {
  const set = (more) => tileset(collision('<object x="0" y="8" width="16" height="8"/>'), 16, more);
  const props = '<objectgroup><object gid="1" x="16" y="32" width="32" height="32"/></objectgroup>';
  expect(rowsOf(3, 3, set("") + props)).toEqual(["...", ".##", "..."]);
  expect(rowsOf(3, 3, set('objectalignment="center"') + props)).toEqual(["...", "...", "##."]);
});

test("an object takes what it leaves out from its template", () => {
  const body =
    '<objectgroup><object template="a.tx" x="16" y="0"/><object template="a.tx" type="rock" x="48" width="16"/></objectgroup>';
  const files = { "a.tmx": tmx(5, 1, body) };
  const template = '<template><object type="trees" width="32" height="16"/></template>';
  expect(sketchOf({ ...files, "a.tx": template }).rows).toEqual([".TT#."]);
  expect(refusalOf(() => sketchOf(files))).toMatch('The template "a.tx" is missing');
});

test("markers are known by class or by name, and other objects are named as left out", () => {
  const body = `<objectgroup offsetx="16">
    <object id="1" class="Dock" x="0" y="0" width="16" height="32">${property("side", "north")}</object>
    <object id="2" name="Spawn Point 1" x="24" y="8"><point/>${property("band", "deep")}</object>
    <object id="3" type="band" name="mid" x="16" y="0" width="16" height="16"/>
    <object id="4" type="chest" name="dock" x="0" y="0"/></objectgroup>`;
  const { markers, defaults } = sketchOf({ "a.tmx": tmx(3, 2, body) });
  expect(markers).toMatchObject([
    { kind: "dock", at: { x: 1.5, y: 1 }, side: "north" },
    { kind: "spawn", at: { x: 2.5, y: 0.5 }, band: "deep" },
    { kind: "mid", area: [2] },
  ]);
  expect(defaults.at(-1)).toBe('Left out, for want of markup: object 4 "dock".');
});

test.each([
  ["a.tmx", tmx(1, 1, "", 'orientation="isometric"'), 'a.tmx  The map is "isometric".'],
  ["a.tmj", tmj(1, 1, [], { orientation: "hexagonal" }), 'a.tmj  The map is "hexagonal".'],
  ["a.tmx", tmx(1, 1, "<layer>"), "a.tmx:4:1  The XML is broken"],
  ["a.tmx", "....", "The XML is broken"],
  ["a.tmx", tmx("wide", 1, ""), 'a.tmx  width is "wide".'],
  ["a.tmx", '<!DOCTYPE map [<!ENTITY a "b">]><map/>', "declares XML entities"],
  ["a.tmx", tmx(1, 1, "<group>".repeat(5000) + "</group>".repeat(5000)), "The XML cannot be read"],
  ["a.tmj", '{"layers": [', "a.tmj:1:"],
  [
    "a.tmj",
    tmj(1, 1, [{ type: "group", layers: [{ type: "tilelayer", data: [1.5] }] }]),
    "layers[0].layers[0].data[0] is 1.5.",
  ],
  ["a.tsx", "<tileset/>", 'This is a "tileset" file, where a Tiled map is needed.'],
  ["a.json", { rows: ["."] }, "This is not a Tiled map"],
  ["a.tmx", "\n", "The file is empty."],
])("a file that cannot be used is refused with its cause: %#", (name, text, message) => {
  expect(refusalOf(() => sketchOf({ [name]: text }))).toMatch(message);
});
