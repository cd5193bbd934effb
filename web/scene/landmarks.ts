import type { Point, ResourceNode } from "../../src/client/index.ts";
import { type Art, circle, fill, INK, stamp, stroke } from "../art/art.ts";
import { itemArt } from "../art/items.ts";
import { blankCanvas, type Frame, penOf } from "./camera.ts";
import { type Island, type Scene, SEAWARD } from "./scene.ts";

/** Where the pieces of a node lie. It loses them from the first to the last as it is harvested. */
const HEAP = [
  { x: -0.3, y: -0.14, size: 0.026, tilt: -0.35 },
  { x: 0.32, y: -0.08, size: 0.024, tilt: 0.4 },
  { x: 0, y: 0.03, size: 0.034, tilt: 0 },
];

/** A heap is some twenty paths and a screen shows dozens, so each is painted once, 2 units square. */
const heaps = new WeakMap<Scene["content"], Map<string, HTMLCanvasElement>>();

export function drawNode(
  { pen, density }: Frame,
  { content }: Scene,
  node: ResourceNode,
  left: number,
): void {
  const pieces = Math.max(0, Math.ceil((HEAP.length * left) / node.units));
  const painted = heaps.get(content) ?? new Map<string, HTMLCanvasElement>();
  const key = `${node.item} ${pieces} ${density}`;
  const heap = painted.get(key) ?? paintHeap(itemArt(content, node.item), pieces, density);
  heaps.set(content, painted.set(key, heap));
  const corner = (centre: number): number => Math.round((centre - 1) * density) / density;
  pen.drawImage(heap, corner(node.x), corner(node.y), 2, 2);
}

function paintHeap(art: Art, pieces: number, density: number): HTMLCanvasElement {
  const canvas = blankCanvas(2 * density, 2 * density);
  const pen = penOf(canvas);
  pen.setTransform(density, 0, 0, density, density, density);
  fill(pen, circle(0, 0.24, 0.46, 0.18), pieces > 0 ? "#10203838" : "#10203818");
  for (const piece of HEAP.slice(HEAP.length - pieces)) stamp(pen, art, piece, piece.size, piece.tilt);
  return canvas;
}

/** Arrows along each dock that can be crossed, and a compass rose where players start. */
export function drawWaymarks(frame: Frame, { content, view, you }: Scene, island: Island): void {
  if (island.dock === null) drawRose(frame, { x: content.home.spawn[0], y: content.home.spawn[1] });
  // Two docks overlap where they meet, so only the way out of the player's own island is marked.
  if (view.players.find(({ id }) => id === you)?.area !== island.area) return;
  for (const [index, { at, side }] of island.layout.docks.entries()) {
    if (!view.lands.some(({ dock, status }) => dock === (island.dock ?? index) && status === "docked"))
      continue;
    const { x, y } = SEAWARD[side];
    for (let arrow = 0; arrow < 3; arrow++) {
      const [tipX, tipY] = [at[0] - x * (1.9 - arrow * 0.6), at[1] - y * (1.9 - arrow * 0.6)];
      const path = new Path2D(`M${tipX - 0.35 * x - 0.5 * y} ${tipY - 0.35 * y + 0.5 * x}L${tipX} ${tipY}`);
      path.lineTo(tipX - 0.35 * x + 0.5 * y, tipY - 0.35 * y - 0.5 * x);
      stroke(frame.pen, path, `${INK}50`, 0.24);
      stroke(
        frame.pen,
        path,
        `rgb(255 246 200 / ${0.65 + 0.35 * Math.sin(frame.nowMs / 180 - arrow)})`,
        0.14,
      );
    }
  }
}

function drawRose({ pen }: Frame, { x, y }: Point): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(1, 0.85);
  fill(pen, circle(0, 0.1, 1.7), "#10203830");
  fill(pen, circle(0, 0, 1.7), "#ddd3b8");
  stroke(pen, circle(0, 0, 1.42), "#bfb394", 0.06);
  for (const point of [1, 3, 5, 7, 0, 2, 4, 6]) {
    const length = point % 2 === 0 ? 1.36 : 0.85;
    pen.rotate((point * Math.PI) / 4);
    fill(pen, new Path2D(`M0 0L.22 -.26L0 ${-length}z`), "#7ea3a8");
    fill(pen, new Path2D(`M0 0L-.22 -.26L0 ${-length}z`), "#f7f0dc");
    pen.rotate((-point * Math.PI) / 4);
  }
  pen.restore();
}
