import { type Bounds, blankCanvas, type Frame, penOf } from "./camera.ts";

const TILE_PIXELS = 384;
/** Tiles that have left the screen are kept up to this number, for a player who turns back. */
const SPARE_TILES = 24;

type Painter = (pen: CanvasRenderingContext2D, bounds: Bounds) => void;

/** A picture that never changes. It is painted in tiles as they come into view, so a large one costs no more. */
export class Tiles {
  readonly #size: { width: number; height: number };
  readonly #paint: Painter;
  readonly #tiles = new Map<string, HTMLCanvasElement>();

  constructor(size: { width: number; height: number }, paint: Painter) {
    this.#size = size;
    this.#paint = paint;
  }

  draw({ pen, bounds, density }: Frame): void {
    const { width, height } = this.#size;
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
      this.#paint(pen, { left, top, right: left + side, bottom: top + side });
    }
    // Delete and insert it again, which keeps the map in order of use, so the least recently used is evicted
    // first.
    this.#tiles.delete(key);
    this.#tiles.set(key, tile);
    return tile;
  }
}
