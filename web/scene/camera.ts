import type { Point } from "../../src/client/index.ts";

/** The point of the chart at the canvas's centre, and how many CSS pixels a unit takes. */
export interface Camera extends Point {
  scale: number;
}

/** A rectangle, in units. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A frame being drawn. `pen` is in units, and `bounds` is what shows of the same space. */
export interface Frame {
  pen: CanvasRenderingContext2D;
  bounds: Bounds;
  /** Device pixels to the unit. It is whole, so that painted ground meets without seams. */
  density: number;
  /** Units to the CSS pixel, for what must stay legible at any scale. */
  pixel: number;
  nowMs: number;
}

/** Something that shows for a moment. */
export interface Flourish {
  lastsMs: number;
  /** `age` runs from 0 to 1. */
  draw(frame: Frame, age: number): void;
}

/** Caps the device pixel ratio. Beyond it, drawing costs far more and looks hardly better. */
const MOST_PIXEL_RATIO = 2;

/** Shows about as much of the world on a phone as on a desktop, so neither is ambushed from off screen. */
export function scaleToPlay({ clientWidth, clientHeight }: HTMLElement): number {
  return Math.max(28, Math.sqrt((clientWidth * clientHeight) / 400));
}

/** Sizes a canvas to its place in the page, and points its pen through the camera. */
export function beginFrame(canvas: HTMLCanvasElement, camera: Camera, nowMs: number): Frame {
  const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const width = Math.round(canvas.clientWidth * ratio);
  const height = Math.round(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const density = Math.max(1, Math.round(camera.scale * ratio));
  const x = Math.round(width / 2 - camera.x * density);
  const y = Math.round(height / 2 - camera.y * density);
  const pen = penOf(canvas);
  pen.setTransform(density, 0, 0, density, x, y);
  const bounds = {
    left: -x / density,
    top: -y / density,
    right: (width - x) / density,
    bottom: (height - y) / density,
  };
  return { pen, bounds, density, pixel: ratio / density, nowMs };
}

/** Draws in the coordinates of an island whose corner is at `corner`. */
export function drawFrom(
  frame: Frame,
  corner: Point & { opacity: number },
  draw: (frame: Frame) => void,
): void {
  const { pen, bounds, density } = frame;
  const x = Math.round(corner.x * density) / density;
  const y = Math.round(corner.y * density) / density;
  pen.save();
  pen.translate(x, y);
  pen.globalAlpha = corner.opacity;
  draw({
    ...frame,
    bounds: {
      left: bounds.left - x,
      top: bounds.top - y,
      right: bounds.right - x,
      bottom: bounds.bottom - y,
    },
  });
  pen.restore();
}

export function shows({ left, top, right, bottom }: Bounds, { x, y }: Point, margin: number): boolean {
  return x > left - margin && x < right + margin && y > top - margin && y < bottom + margin;
}

export function boxAround({ x, y }: Point, { width, height }: { width: number; height: number }): Bounds {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  pen.lineJoin = "round";
  pen.lineCap = "round";
  return pen;
}

export function blankCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}
