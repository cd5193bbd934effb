import type { Point } from "../../src/client/index.ts";
import { type Art, line, oval, solid, stamp } from "../art/art.ts";
import { itemArt } from "../art/items.ts";
import { propArt } from "../art/objects.ts";
import { sailorFor } from "../art/sailors.ts";
import { type Bounds, boxAround, type Camera, drawFrom, type Frame, overlap, shows } from "./camera.ts";
import { letter, shortened, widthOf } from "./lettering.ts";
import { colourOf, drawObject, extentOf, liesFlat } from "./objects.ts";
import { shotColour } from "./projectiles.ts";
import { type Island, islandsIn, onChart, type Scene, shownOn, unitsLeft } from "./scene.ts";
import { type Side, sideOf, teamColour } from "./sides.ts";
import type { Stage } from "./stage.ts";

/** Below this many pixels to the unit there is no room for names, or for a picture of each node. */
const DETAIL_SCALE = 3.5;
const NAME_SIZE = 12;
/** Where a name may go, best first, in CSS pixels below its mark. */
const NAME_LINES = [-19, 19, -33, 33, -47, 47];
const MARKS: Record<Side, string> = {
  enemy: "M0-4.5L4.5 3.5H-4.5z",
  rival: "M0 4.5L4.5-3.5H-4.5z",
  ally: "M0-4L4 0L0 4L-4 0z",
  neutral: "M-2.8-2.8H2.8V2.8H-2.8z",
};

export function teamMark(body: { team: string }): Art {
  return [solid(MARKS[sideOf(body)], teamColour(body))];
}

/** The islands from far above, with a mark of a fixed size for each body. Marks differ in shape. */
export function drawMap(stage: Stage, scene: Scene, camera: Camera): Frame {
  const { view, content, you } = scene;
  const frame = stage.drawIslands(scene, camera);
  const islands = islandsIn(scene);
  const detailed = camera.scale >= DETAIL_SCALE;
  for (const island of detailed ? islands : []) {
    for (const [index, node] of island.layout.nodes.entries()) {
      const at = onChart(islands, { ...node, area: island.area });
      if (unitsLeft(island, index) > 0)
        mark(frame, itemArt(content, node.item), at, Math.min(0.7, camera.scale / 12));
    }
  }
  for (const island of islands)
    drawFrom(frame, island, (local) => drawObjects(local, scene, island, detailed));
  for (const enemy of shownOn(islands, view.enemies)) {
    if (enemy.phase !== "dead") mark(frame, teamMark(enemy), onChart(islands, enemy), detailed ? 1.2 : 0.8);
  }
  for (const shot of detailed ? shownOn(islands, view.projectiles) : [])
    mark(frame, [solid(oval(0, 0, 1.5), shotColour(scene, shot))], onChart(islands, shot), 1);
  for (const player of shownOn(islands, view.players)) {
    const at = onChart(islands, player);
    const dot = solid(oval(0, 0, 3.5), sailorFor(player.id).colour);
    mark(frame, player.id === you ? [line(oval(0, 0, 7), "#fff", 1.6), dot] : [dot], at, detailed ? 1.3 : 1);
  }
  if (detailed) drawNames(frame, scene, islands);
  return frame;
}

function drawObjects(frame: Frame, scene: Scene, island: Island, detailed: boolean): void {
  for (const object of shownOn([island], scene.view.objects)) {
    if (!shows(frame.bounds, object, extentOf(object))) continue;
    if (liesFlat(object)) drawObject(frame, scene, object);
    else if (detailed) {
      const art = object.item ? itemArt(scene.content, object.item) : propArt(colourOf(scene, object));
      mark(frame, art, object, 0.7);
    }
  }
}

/** Your own comes first. A name that finds no free line beside its mark is left out. */
function drawNames(frame: Frame, { view, you }: Scene, islands: readonly Island[]): void {
  const { pixel, bounds } = frame;
  const taken: Bounds[] = [];
  for (const player of shownOn(islands, view.players).toSorted(
    (a, b) => Number(b.id === you) - Number(a.id === you),
  )) {
    const at = onChart(islands, player);
    if (!shows(bounds, at, 0)) continue;
    const name = player.id === you ? "You" : shortened(player.name);
    const size = { width: widthOf(frame, name, NAME_SIZE) * pixel, height: (NAME_SIZE + 1) * pixel };
    const x = Math.max(bounds.left + size.width / 2, Math.min(bounds.right - size.width / 2, at.x));
    const place = NAME_LINES.map((offset) => ({ x, y: at.y + offset * pixel })).find(
      (each) =>
        shows(bounds, each, -size.height / 2) && !taken.some((box) => overlap(box, boxAround(each, size))),
    );
    if (!place) continue;
    taken.push(boxAround(place, size));
    letter(frame, name, place, NAME_SIZE);
  }
}

/** A camera that takes in every island as it lies when docked. */
export function cameraOver(islands: readonly Island[], canvas: HTMLElement, mostScale = 16): Camera {
  const boxes = islands.map(({ layout: { origin, terrain } }) => ({ ...origin, ...terrain }));
  const left = Math.min(...boxes.map(({ x }) => x));
  const top = Math.min(...boxes.map(({ y }) => y));
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  const scale = Math.min(
    canvas.clientWidth / (right - left),
    canvas.clientHeight / (bottom - top),
    mostScale,
  );
  return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
}

function mark({ pen, pixel, bounds }: Frame, art: Art, at: Point, size: number): void {
  if (shows(bounds, at, 2)) stamp(pen, art, at, pixel * size);
}
