import { stroke } from "../art/art.ts";
import type { Palette } from "../art/colour.ts";
import { blankCanvas, type Frame, penOf } from "./camera.ts";
import { type Landscape, paintTerrain, type Terrain, traceTerrain } from "./terrain.ts";
import { Tiles } from "./tiles.ts";

const SHALLOWS = { reach: 4, density: 6 };
const WAVE_MS = 4200;

/** An island's ground, and the shallows round it. */
export class Ground {
  readonly #terrain: Terrain;
  readonly #shallows: HTMLCanvasElement;
  readonly #tiles: Tiles;

  constructor(landscape: Landscape, palette: Palette) {
    this.#terrain = traceTerrain(landscape, palette);
    this.#shallows = paintShallows(this.#terrain);
    this.#tiles = new Tiles(this.#terrain, (pen, bounds) => paintTerrain(pen, this.#terrain, bounds));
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

  drawLand(frame: Frame): void {
    this.#tiles.draw(frame);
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
