// Where the studio's camera looks.

import type { Point } from "../../../src/client/index.ts";
import type { Inspection } from "../../../src/protocol/inspection.ts";
import type { Camera } from "../../scene/camera.ts";
import { cameraOver } from "../../scene/map.ts";
import { type Island, onChart, shownOn } from "../../scene/scene.ts";
import { bodiesIn, type Focus } from "./focus.ts";

/** It takes in the whole area, keeps to a body at some scale, or stays where it was dragged. */
export type Lens = { kind: "whole" } | { kind: "follow"; scale?: number } | ({ kind: "free" } & Camera);

const CLOSE_SCALE = 30;
const SCALES = { least: 2, most: 80 };
/** The share of the canvas that a whole area fills. */
const FILL = 0.9;

export function cameraFor(
  lens: Lens,
  canvas: HTMLElement,
  islands: Island[],
  inspection: Inspection,
  { area, picked }: Pick<Focus, "area" | "picked">,
): Camera {
  if (lens.kind === "free") return lens;
  const shown = islands.filter((island) => island.area === area);
  const fitted = cameraOver(shown.length > 0 ? shown : islands, canvas, SCALES.most);
  // Round the scale down here, since the renderer might round it up and cut off the edges.
  const whole = { ...fitted, scale: Math.max(1, Math.floor(fitted.scale * FILL)) };
  if (lens.kind === "whole") return whole;
  const body =
    shownOn(islands, bodiesIn(inspection)).find(({ id }) => id === picked) ??
    inspection.view.players.find((player) => player.area === area);
  // An arena that fits needs no following.
  const fits = lens.scale === undefined && whole.scale >= CLOSE_SCALE * 0.7 && body?.area === area;
  if (!body || fits) return { ...whole, scale: lens.scale ?? whole.scale };
  return { ...onChart(islands, body), scale: lens.scale ?? CLOSE_SCALE };
}

/** Zooms about a point, which stays where it is on the screen. */
export function zoomed(lens: Lens, camera: Camera, factor: number, about: Point = camera): Lens {
  const scale = Math.min(SCALES.most, Math.max(SCALES.least, camera.scale * factor));
  if (lens.kind === "follow") return { kind: "follow", scale };
  const kept = camera.scale / scale;
  return {
    kind: "free",
    scale,
    x: about.x + (camera.x - about.x) * kept,
    y: about.y + (camera.y - about.y) * kept,
  };
}
