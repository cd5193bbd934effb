import type { Point } from "../../src/client/index.ts";
import { type Art, circle, fill, INK, type Pose, paint, stroke } from "../art/art.ts";
import type { Frame } from "./camera.ts";
import type { Motion } from "./motion.ts";

/** A drawing as it stands in the world. */
export interface Figure extends Point, Pose {
  art: Art;
  radius: number;
  facing: number;
  /** In radians, towards the way that it faces. */
  lean?: number;
  /** Above 0 it crouches, and below 0 it stretches. */
  squash?: number;
  /** Its height above the ground, in units. */
  hop?: number;
  opacity?: number;
}

/** A drawing's size for each unit of its body's radius. */
const SCALE = 0.125;

export function feetOf({ x, y, radius }: Point & { radius: number }): Point {
  return { x, y: y + radius * 0.8 };
}

/** The point just above a figure's head. */
export function crownOf({ x, y, radius }: Point & { radius: number }): Point {
  return { x, y: y - radius * 2.6 - 0.2 };
}

export function drawFigure({ pen }: Frame, figure: Figure): void {
  const { radius, facing, lean = 0, squash = 0, hop = 0, stride = 0, opacity = 1 } = figure;
  const feet = feetOf(figure);
  pen.save();
  pen.globalAlpha *= opacity;
  fill(pen, circle(feet.x, feet.y, radius * 1.25, radius * 0.5), "#10203840");
  pen.translate(feet.x, feet.y - hop - Math.abs(stride) * 0.05);
  pen.scale(radius * SCALE * (1 + squash) * (Math.cos(facing) < 0 ? -1 : 1), radius * SCALE * (1 - squash));
  pen.rotate(lean);
  paint(pen, figure.art, figure);
  pen.restore();
}

/** The streak behind a body that dashes, lunges or is knocked back. */
export function drawWake({ pen }: Frame, { x, y, wake }: Motion, radius: number, colour: string): void {
  const tail = wake.at(-1) ?? { x, y };
  if (Math.hypot(x - tail.x, y - tail.y) < radius) return;
  const angle = Math.atan2(y - tail.y, x - tail.x);
  const path = new Path2D();
  path.moveTo(tail.x, tail.y);
  path.arc(x, y, radius, angle - Math.PI / 2, angle + Math.PI / 2);
  fill(pen, path, colour);
}

/** A ring that shows a share, clockwise from the top. */
export function drawDial(
  { pen }: Frame,
  { x, y }: Point,
  radius: number,
  share: number,
  colour: string,
): void {
  const arc = new Path2D();
  arc.arc(x, y, radius, -Math.PI / 2, (share * 2 - 0.5) * Math.PI);
  stroke(pen, circle(x, y, radius), `${INK}a0`, 0.17);
  stroke(pen, arc, colour, 0.1);
}

/** A level bar, centred on `at`. */
export function drawBar({ pen }: Frame, { x, y }: Point, width: number, share: number, colour: string): void {
  const span = (part: number): Path2D => new Path2D(`M${x - width / 2} ${y}h${width * part}`);
  stroke(pen, span(1), INK, 0.17);
  if (share > 0) stroke(pen, span(share), colour, 0.09);
}
