import { counted, listed, show } from "../../../faults/wording.ts";
import { checkSize } from "../map-file.ts";
import { refuse } from "../refusal.ts";
import type { Marker, Sketch } from "../sketch.ts";
import { type Canvas, paintShape, paintTiles, rowsOf, shifted } from "./canvas.ts";
import { readDocument } from "./document.ts";
import { type FlatLayer, flattenLayers } from "./layers.ts";
import { markerOf } from "./markers.ts";
import { blocks, choiceOf, propertyOf, SURFACES, type Surface, surfaceOf } from "./markup.ts";
import { objectReader, type WholeObject } from "./objects.ts";
import { mapSchema, type TiledMap } from "./schema.ts";
import { boundsOf, isPoint } from "./shapes.ts";
import { tileLookup } from "./tilesets.ts";

const MAX_NAMED = 5;
/** With more blocking cells than this to each open one, the open ones are taken for ornaments. */
const WALLS_PER_GROUND = 3;

export function readTiledMap(file: string, blockedLayers: readonly string[]): Sketch {
  const map = readDocument(file, "map", mapSchema);
  if (map.orientation !== "orthogonal") {
    refuse(
      file,
      `The map is ${show(map.orientation)}. A land is a square grid, so its map must be orthogonal.`,
    );
  }
  if (!map.infinite) checkSize(file, map.width, map.height);
  const layers = flattenLayers(file, map, blockedLayers);
  const canvas = canvasFor(file, map, layers);
  const tileOf = tileLookup(file, map, map.tilesets);
  const readObject = objectReader(file, map, tileOf);

  const markers: Marker[] = [];
  const unused: string[] = [];
  for (const layer of layers) {
    // Authors hide collision layers and markers to see their art, so only a plain hidden layer is left out.
    if (layer.visible || layer.role) paintTiles(canvas, layer, tileOf);
    else if (layer.tiles.length > 0) unused.push(`hidden layer ${show(layer.path)}`);
    for (const object of layer.layer.objects.map(readObject)) {
      const marker = markerOf(file, canvas, layer, object);
      if (marker) markers.push(marker);
      else if (!paintObject(file, canvas, layer, object))
        unused.push(object.label.replace("Object", "object"));
    }
  }

  const bare = choiceOf(map, "empty", SURFACES, { file, label: "The map" }) ?? guessBare(canvas);
  return {
    file,
    name: propertyOf(map, "name"),
    rows: rowsOf(canvas, bare),
    markers,
    layers: layers
      .filter(({ layer }) => layer.type === "tilelayer")
      .map(({ layer, tiles }) => ({ name: layer.name, tiles: tiles.length })),
    defaults: [...assumptions(canvas, layers, bare, unused)],
  };
}

/** An infinite map is cropped to its tiles. */
function canvasFor(file: string, map: TiledMap, layers: FlatLayer[]): Canvas {
  const { min, max } = map.infinite
    ? boundsOf(layers.flatMap((layer) => layer.tiles.map((tile) => shifted(map, layer, tile))))
    : { min: { x: 0, y: 0 }, max: { x: map.width - 1, y: map.height - 1 } };
  const [width, height] = [max.x - min.x + 1, max.y - min.y + 1];
  if (width < 1 || height < 1) refuse(file, "The map has no cells. Draw some tiles.");
  checkSize(file, width, height);
  return { map, origin: min, width, height, floor: new Map(), solid: new Map() };
}

/** A map that draws its ground leaves the sea bare. One that draws little but walls leaves the ground bare. */
function guessBare({ floor, solid }: Canvas): Surface {
  const open = [...floor].filter(
    ([cell, each]) => (each === "ground" || each === "sand") && !solid.has(cell),
  );
  return open.length * WALLS_PER_GROUND > solid.size ? "water" : "ground";
}

/** False if the object means nothing to a land. */
function paintObject(file: string, canvas: Canvas, layer: FlatLayer, object: WholeObject): boolean {
  const own = surfaceOf(object, { file, label: object.label });
  const surface =
    layer.role?.from === "option" && !blocks(own) ? layer.role.surface : (own ?? layer.role?.surface);
  for (const shape of object.collisionShapes)
    paintShape(canvas, layer, shape, blocks(surface) ? surface : "rock");
  if (object.collisionShapes.length > 0) return true;
  // A point has no size, so on a collision layer it is a note, unless it is marked itself.
  if (!surface || (isPoint(object.outline) && !own)) return false;
  paintShape(canvas, layer, object.outline, surface);
  return true;
}

function* assumptions(
  canvas: Canvas,
  layers: FlatLayer[],
  bare: Surface,
  unused: string[],
): Generator<string> {
  const { origin, width, height, floor, solid } = canvas;
  if (origin.x !== 0 || origin.y !== 0) {
    yield `The infinite map is cropped to its tiles: the land's first cell is its ${show([origin.x, origin.y])}.`;
  }
  for (const { role, path, layer } of layers) {
    if (role?.from === "name" && layer.type !== "group")
      yield `Layer ${show(path)} is ${role.surface}, going by its name.`;
  }
  const bareCells = width * height - new Set([...floor.keys(), ...solid.keys()]).size;
  if (bareCells > 0 && propertyOf(canvas.map, "empty") === undefined) {
    yield `Where there is no tile there is ${bare}: ${counted(bareCells, "cell")}. The map's property "empty" changes that.`;
  }
  if (solid.size === 0 && ![...floor.values()].some((each) => each === "water" || each === "backdrop")) {
    yield "No tile blocks. Name the layers that do with --blocked, or give tiles collision shapes.";
  }
  if (unused.length > 0) {
    const rest = unused.length > MAX_NAMED ? [`${unused.length - MAX_NAMED} more`] : [];
    yield `Left out, for want of markup: ${listed([...unused.slice(0, MAX_NAMED), ...rest], "and")}.`;
  }
}
