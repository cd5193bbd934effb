// What the studio draws over the game's own picture: a ring round the body that is picked, and an NPC's brain.

import type { Point } from "../../../src/client/index.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";
import { entityName } from "../../../src/sim/core/ids.ts";
import { circle, fill, INK, stroke } from "../../art/art.ts";
import type { Frame } from "../../scene/camera.ts";
import { letter } from "../../scene/lettering.ts";
import { type Island, onChart, shownOn } from "../../scene/scene.ts";
import { bodiesIn } from "./focus.ts";

const GOLD = "#ffd166";
const RED = "#ff7a6b";

export function drawMind(frame: Frame, islands: Island[], inspection: Inspection, id: string): void {
  const { pen, pixel } = frame;
  const bodies = shownOn(islands, bodiesIn(inspection));
  const body = bodies.find((each) => each.id === id);
  const npc = inspection.npcs[id];
  if (!body) return;
  const placed = (at: Point): Point => onChart(islands, { ...at, area: body.area });
  const here = placed(body);
  const outlined = (path: Path2D, colour: string): void => {
    stroke(pen, path, `${INK}a0`, 5 * pixel);
    stroke(pen, path, colour, 2.5 * pixel);
  };

  const targetId = npc && npc.target !== null && entityName(npc.target);
  const target = bodies.find((each) => each.id === targetId);
  if (target) {
    pen.setLineDash([6 * pixel, 8 * pixel]);
    outlined(lineThrough([here, onChart(islands, target)]), RED);
    pen.setLineDash([]);
  }
  const corners = npc?.tactical?.path.points.map(placed) ?? [];
  outlined(lineThrough([here, ...corners]), "#fff");
  for (const { x, y } of corners) fill(pen, circle(x, y, 4.5 * pixel), "#fff");

  const radius = Math.max(0.8, 12 * pixel);
  outlined(circle(here.x, here.y, radius), GOLD);
  // The renderer has named a player already.
  if (npc)
    letter(frame, inspection.names[id] ?? id, { x: here.x, y: here.y + radius + 12 * pixel }, 13, GOLD);
}

function lineThrough(points: Point[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}
