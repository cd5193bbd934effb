import type { Point } from "../../src/client/index.ts";
import { INK } from "../art/art.ts";
import type { Frame } from "./camera.ts";

const FONT = 'ui-rounded, "Segoe UI", system-ui, sans-serif';
/** Longer text is squeezed, so that no name can cover a fight. */
const WIDEST = 220;
const MOST_LETTERS = 14;

/** Outlined text, centred on `at`. `size` is in CSS pixels. */
export function letter({ pen, pixel }: Frame, text: string, at: Point, size: number, colour = "#fff"): void {
  pen.save();
  pen.translate(at.x, at.y);
  pen.scale(pixel, pixel);
  pen.font = fontOf(size);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.strokeStyle = INK;
  pen.lineWidth = 2 + size / 8;
  pen.strokeText(text, 0, 0, WIDEST);
  pen.fillStyle = colour;
  pen.fillText(text, 0, 0, WIDEST);
  pen.restore();
}

/** How many CSS pixels wide `letter` draws a text, with its outline. */
export function widthOf({ pen }: Frame, text: string, size: number): number {
  pen.font = fontOf(size);
  return Math.min(WIDEST, pen.measureText(text).width) + 2 + size / 8;
}

/** A player's name, cut to fit among others. */
export function shortened(name: string): string {
  const letters = [...name];
  return letters.length > MOST_LETTERS
    ? `${letters
        .slice(0, MOST_LETTERS - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

function fontOf(size: number): string {
  return `800 ${Math.round(size)}px ${FONT}`;
}
