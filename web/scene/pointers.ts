import type { Point } from "../../src/client/index.ts";
import { solid, stamp } from "../art/art.ts";
import { sailorFor } from "../art/sailors.ts";
import { type Frame, shows } from "./camera.ts";
import { letter } from "./lettering.ts";
import { islandsIn, nameOf, onChart, type Scene } from "./scene.ts";

/** In CSS pixels. It keeps the pointers clear of the panels along the top and the bottom. */
const INSET = { x: 34, y: 130 };

/** Arrows at the edge of the screen: to each friend who is out of sight, and from home to each land. */
export function drawPointers(frame: Frame, scene: Scene): void {
  const { view, content, you } = scene;
  const islands = islandsIn(scene);
  for (const friend of view.players.filter(({ id, connected }) => id !== you && connected)) {
    const label = friend.state === "downed" ? `Help ${friend.name}!` : friend.name;
    drawPointer(frame, onChart(islands, friend), label, sailorFor(friend.id).colour);
  }
  if (view.players.find(({ id }) => id === you)?.dock !== null) return;
  for (const { dock, status, template } of view.lands) {
    const at = content.home.docks[dock]?.at;
    if (at && status === "docked")
      drawPointer(frame, { x: at[0], y: at[1] }, nameOf(content.lands, template), "#fff6c8");
  }
}

function drawPointer(frame: Frame, target: Point, label: string, colour: string): void {
  const { pen, bounds, pixel } = frame;
  if (shows(bounds, target, 0)) return;
  const half = { x: (bounds.right - bounds.left) / 2, y: (bounds.bottom - bounds.top) / 2 };
  const centre = { x: bounds.left + half.x, y: bounds.top + half.y };
  const away = { x: target.x - centre.x, y: target.y - centre.y };
  const room = { x: half.x - INSET.x * pixel, y: Math.max(half.y / 2, half.y - INSET.y * pixel) };
  const along = Math.min(room.x / Math.abs(away.x), room.y / Math.abs(away.y));
  const at = { x: centre.x + away.x * along, y: centre.y + away.y * along };
  stamp(pen, [solid("M7 0L-4-5L-2 0L-4 5z", colour)], at, 1.8 * pixel, Math.atan2(away.y, away.x));
  const lean = ((at.x - centre.x) / room.x) * Math.min(90, label.length * 2.6) * pixel;
  letter(frame, label, { x: at.x - lean, y: at.y + 22 * pixel }, 12);
}
