import { stroke } from "../art/art.ts";
import type { Palette } from "../art/colour.ts";
import { blankCanvas, type Frame, penOf } from "./camera.ts";
import { type Landscape, paintTerrain, type Terrain, traceTerrain } from "./terrain.ts";

const TILE_PIXELS = 384;
/** Tiles that have left the screen are kept up to this number, for a player who turns back. */
const SPARE_TILES = 24;
const SHALLOWS = { reach: 4, density: 6 };
const WAVE_MS = 4200;

/** An island's ground. It is painted in tiles as they come into view, so a large land costs no more. */
export class Ground {
  readonly #terrain: Terrain;
  readonly #shallows: HTMLCanvasElement;
  readonly #tiles = new Map<string, HTMLCanvasElement>();

  constructor(landscape: Landscape, palette: Palette) {
    this.#terrain = traceTerrain(landscape, palette);
    this.#shallows = paintShallows(this.#terrain);
  }

  /** Draw the water of every island before the land of any. */
  drawWater({ pen, nowMs }: Frame): void {
    const { width, height, coast } = this.#terrain;
    const { reach } = SHALLOWS;
    pen.drawImage(this.#shallows, -reach, -reach, width + 2 * reach, height + 2 * reach);
    const swell = Math.sin((2 * Math.PI * nowMs) / WAVE_MS);
    pen.translate(0, 0.1);
    stroke(pen, coast, "#ffffff30", 1.25 + 0.3 * Math.sin((2 * Math.PI * nowMs) / WAVE_MS - 1));
    stroke(pen, coast, "#f4fffdd0", 0.68 + 0.1 * swell);
    pen.translate(0, -0.1);
  }

  drawLand({ pen, bounds, density }: Frame): void {
    const { width, height } = this.#terrain;
    const side = Math.ceil(TILE_PIXELS / density);
    const first = (edge: number): number => Math.floor(Math.max(edge, -2) / side) * side;
    let shown = 0;
    for (let y = first(bounds.top); y < Math.min(bounds.bottom, height + 1); y += side) {
      for (let x = first(bounds.left); x < Math.min(bounds.right, width + 1); x += side) {
        pen.drawImage(this.#tile(x, y, side, density), x, y, side, side);
        shown++;
      }
    }
    for (const key of this.#tiles.keys()) {
      if (this.#tiles.size > shown + SPARE_TILES) this.#tiles.delete(key);
    }
  }

  #tile(left: number, top: number, side: number, density: number): HTMLCanvasElement {
    const key = `${left} ${top} ${density}`;
    let tile = this.#tiles.get(key);
    if (!tile) {
      tile = blankCanvas(side * density, side * density);
      const pen = penOf(tile);
      pen.setTransform(density, 0, 0, density, -left * density, -top * density);
      paintTerrain(pen, this.#terrain, { left, top, right: left + side, bottom: top + side });
    }
    // Delete and insert it again, which keeps the map in order of use, so the least recently used is evicted
    // first.
    this.#tiles.delete(key);
    this.#tiles.set(key, tile);
    return tile;
  }
}

/** Painted small and drawn large, which blurs its bands into a gradient. */
function paintShallows({ width, height, coast }: Terrain): HTMLCanvasElement {
  const { reach, density } = SHALLOWS;
  const canvas = blankCanvas((width + 2 * reach) * density, (height + 2 * reach) * density);
  const pen = penOf(canvas);
  pen.setTransform(density, 0, 0, density, reach * density, reach * density);
  for (let out = reach - 0.2; out > 0; out -= 0.3)
    stroke(pen, coast, out > 1.6 ? "#3fc4c416" : "#6fe3d024", 2 * out);
  return canvas;
}
