import { stroke } from "../art/art.ts";
import { SEA } from "../art/colour.ts";
import type { Frame } from "./camera.ts";
import { luckAt } from "./noise.ts";

const RIPPLE_SPACING = 2.5;
const RIPPLE_MS = 5000;

export function drawSea({ pen, bounds: { left, top, right, bottom }, nowMs }: Frame): void {
  pen.fillStyle = SEA;
  pen.fillRect(left, top, right - left, bottom - top);
  const ripples = new Path2D();
  for (let row = Math.floor(top / RIPPLE_SPACING) - 1; row * RIPPLE_SPACING < bottom; row++) {
    for (let column = Math.floor(left / RIPPLE_SPACING) - 1; column * RIPPLE_SPACING < right; column++) {
      const age = (nowMs / RIPPLE_MS + luckAt(column, row)) % 1;
      const size = 0.36 * Math.sin(age * Math.PI);
      const x = (column + luckAt(column, row, 1)) * RIPPLE_SPACING + age * 0.6;
      const y = (row + luckAt(column, row, 2)) * RIPPLE_SPACING;
      if (size < 0.04) continue;
      ripples.moveTo(x - size, y);
      ripples.quadraticCurveTo(x - size / 2, y + size / 2, x, y - size / 8);
      ripples.quadraticCurveTo(x + size / 2, y + size / 2, x + size, y);
    }
  }
  stroke(pen, ripples, "#bff3ff38", 0.06);
}
