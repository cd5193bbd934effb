// A drawing is a list of SVG paths, so the canvas and the panels can both show it. Figures stand on
// (0, 0) and face right.

import type { Point } from "../../src/client/index.ts";

export type Art = readonly Layer[];

interface Layer {
  path: string;
  colour: string;
  /** A stroke this wide, or a fill at 0. */
  width: number;
  outlined: boolean;
  part?: Part;
}

/** The parts that a pose moves: two sets of legs in turn, and whatever the figure attacks with. */
type Part = "leg" | "otherLeg" | "arm";

export interface Pose {
  /** From -1 to 1, through a step. */
  stride?: number;
  /** From -1, drawn back, to 1, thrust out. */
  reach?: number;
  /** Replaces every colour, as in the flash of a hit. */
  tint?: string;
}

export const INK = "#1d2233";
export const OUTLINE = 1.1;

export function solid(path: string, colour: string, part?: Part): Layer {
  return { path, colour, width: 0, outlined: true, part };
}

export function patch(path: string, colour: string, part?: Part): Layer {
  return { path, colour, width: 0, outlined: false, part };
}

export function limb(path: string, colour: string, width: number, part?: Part): Layer {
  return { path, colour, width, outlined: true, part };
}

export function line(path: string, colour: string, width: number, part?: Part): Layer {
  return { path, colour, width, outlined: false, part };
}

/** The same drawing, with an outline twice as heavy around the whole of it. */
export function emboldened(art: Art): Art {
  const rim = art
    .filter(({ outlined }) => outlined)
    .map(({ path, width, part }) => line(path, INK, width + 4 * OUTLINE, part));
  return [...rim, ...art];
}

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
}

/** Traces each path once, however many frames draw it. */
const traced = new Map<string, Path2D>();

export function paint(pen: CanvasRenderingContext2D, art: Art, pose: Pose = {}): void {
  pen.lineJoin = "round";
  pen.lineCap = "round";
  for (const layer of art) {
    const path = traced.get(layer.path) ?? new Path2D(layer.path);
    traced.set(layer.path, path);
    const [x, y] = shiftOf(layer.part, pose);
    pen.translate(x, y);
    if (layer.outlined) stroke(pen, path, INK, layer.width + 2 * OUTLINE);
    if (layer.width > 0) stroke(pen, path, pose.tint ?? layer.colour, layer.width);
    else fill(pen, path, pose.tint ?? layer.colour);
    pen.translate(-x, -y);
  }
}

/** Paints a drawing at a point, at `scale` units to each of its own. */
export function stamp(pen: CanvasRenderingContext2D, art: Art, at: Point, scale: number, tilt = 0): void {
  pen.save();
  pen.translate(at.x, at.y);
  pen.rotate(tilt);
  pen.scale(scale, scale);
  paint(pen, art);
  pen.restore();
}

function shiftOf(part: Part | undefined, { stride = 0, reach = 0 }: Pose): [number, number] {
  if (part === undefined) return [0, 0];
  if (part === "arm") return [reach * 3, Math.min(0, reach) * 4];
  const step = part === "leg" ? stride : -stride;
  return [step * 2, Math.min(0, -step * 1.2)];
}

export function stroke(pen: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

export function fill(pen: CanvasRenderingContext2D, path: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(path);
}

/** Draws at a share of the pen's opacity, for a colour from content, which may be in any CSS notation. */
export function faintly(pen: CanvasRenderingContext2D, opacity: number, draw: () => void): void {
  const before = pen.globalAlpha;
  pen.globalAlpha *= opacity;
  draw();
  pen.globalAlpha = before;
}

export function circle(x: number, y: number, rx: number, ry = rx): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, Math.max(0, rx), Math.max(0, ry), 0, 0, 2 * Math.PI);
  return path;
}
