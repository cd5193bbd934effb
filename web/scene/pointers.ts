import type { Point } from "../../src/client/index.ts";
import { HOME_AREA } from "../../src/content/compile/areas.ts";
import { solid, stamp } from "../art/art.ts";
import { sailorFor } from "../art/sailors.ts";
import { type Bounds, type Frame, shows } from "./camera.ts";
import { placeAtEdge } from "./edge-layout.ts";
import { letter, shortened, widthOf } from "./lettering.ts";
import { islandsIn, nameOf, onChart, type Scene, shownOn } from "./scene.ts";

// In CSS pixels.
const ARROW_SIZE = 24;
const TEXT_SIZE = 12;

interface Target extends Point {
  label: string;
  colour: string;
}

/**
 * Arrows at the edge of the screen: to each friend who is out of sight, and from home to each land. They keep
 * clear of each other and of `covered`, which is in CSS pixels from the canvas's corner.
 */
export function drawPointers(frame: Frame, scene: Scene, covered: readonly Bounds[]): void {
  const { pen, bounds, pixel } = frame;
  const centre = { x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2 };
  const screen = {
    width: (bounds.right - bounds.left) / pixel,
    height: (bounds.bottom - bounds.top) / pixel,
  };
  const pointers = targetsIn(scene)
    .filter((target) => !shows(bounds, target, 0))
    .map((target) => ({
      ...target,
      toward: { x: target.x - centre.x, y: target.y - centre.y },
      width: ARROW_SIZE + widthOf(frame, target.label, TEXT_SIZE),
      height: ARROW_SIZE,
    }));
  const boxes = placeAtEdge(screen, pointers, covered);
  for (const [index, { toward, label, colour, width }] of pointers.entries()) {
    const box = boxes[index];
    if (!box) continue;
    const y = bounds.top + (box.top + ARROW_SIZE / 2) * pixel;
    const middle = bounds.left + (box.left + width / 2) * pixel;
    // The arrow is on the outer side of its name.
    const outward = (toward.x < 0 ? -1 : 1) * pixel;
    const arrow = { x: middle + (outward * (width - ARROW_SIZE)) / 2, y };
    stamp(pen, [solid("M7 0L-4-5L-2 0L-4 5z", colour)], arrow, 1.6 * pixel, Math.atan2(toward.y, toward.x));
    letter(frame, label, { x: middle - (outward * ARROW_SIZE) / 2, y }, TEXT_SIZE);
  }
}

/** The most urgent first: fallen friends, then lands, then the other friends. */
function targetsIn(scene: Scene): Target[] {
  const { view, content, you } = scene;
  const islands = islandsIn(scene);
  const friends = shownOn(islands, view.players)
    .filter(({ id, connected }) => id !== you && connected)
    .map((friend) => ({
      ...onChart(islands, friend),
      down: friend.state === "downed",
      label: friend.state === "downed" ? `Help ${shortened(friend.name)}!` : shortened(friend.name),
      colour: sailorFor(friend.id).colour,
    }));
  const atHome = scene.area === HOME_AREA;
  const lands = view.lands.flatMap(({ dock, status, template }) => {
    const at = content.home.docks[dock]?.at;
    if (!atHome || !at || status !== "docked") return [];
    return { x: at[0], y: at[1], label: nameOf(content.lands, template), colour: "#fff6c8" };
  });
  return [...friends.filter(({ down }) => down), ...lands, ...friends.filter(({ down }) => !down)];
}
