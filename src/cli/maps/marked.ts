// The parts of a land that a map's markers give: its dock, its bands and its spawn points.

import { checkFooting, type Island, islandOf } from "../../content/checks/dock.ts";
import type { LandTemplate } from "../../content/schema/land.ts";
import { show } from "../../faults/wording.ts";
import { UNREACHABLE } from "../../sim/map/walking-distance.ts";
import { bandAt, bandsOver } from "../../sim/modules/tide/bands.ts";
import { BANDS, type Band, type Dock } from "../../sim/modules/tide/definitions.ts";
import { depositFor, nearestSide } from "./dock.ts";
import type { Game } from "./game.ts";
import { refuse } from "./refusal.ts";
import type { Marker, Sketch } from "./sketch.ts";

type Bands = LandTemplate["bands"];

export function markedDock(game: Game, sketch: Sketch, defaults: string[]): Dock | undefined {
  const [marker, deposit] = [theOnly(sketch, "dock"), theOnly(sketch, "deposit")];
  if (!marker)
    return deposit && refuse(sketch.file, `${deposit.label} is a deposit point, with no dock. Add one.`);
  const island = islandOf(sketch.rows, [marker.at.x, marker.at.y], "the dock");
  const at = footingOf(sketch, island, marker);
  const side = marker.side ?? nearestSide(island.terrain, marker.at);
  const depositPoint =
    (deposit ? footingOf(sketch, island, deposit) : depositFor(game, island, marker.at, side)) ??
    refuse(sketch.file, `${marker.label} is a dock with no ground to put players on. ${roomNeeded(game)}`);
  if (!marker.side) defaults.push(`The dock points ${side}, to the nearest edge.`);
  if (!deposit) defaults.push(`Players come ashore at ${show(depositPoint)}, just inland of the dock.`);
  return { at, side, depositPoint };
}

export function roomNeeded({ crossingRadius, clearShore }: Game): string {
  return `A dock needs ground within a walk of it, over ${crossingRadius} and at most ${clearShore} cells away.`;
}

/** A band begins at the point of its markers that is the shortest walk from the dock. */
export function markedBands(sketch: Sketch, island: Island, defaults: string[]): Bands {
  const [mid, deep] = (["mid", "deep"] as const).map((kind) => {
    const starts = sketch.markers
      .filter((each) => each.kind === kind)
      .map((each) => stepsTo(sketch, island, each));
    return starts.length > 0 ? Math.min(...starts) : undefined;
  });
  if (mid === undefined && deep === undefined) return undefined;
  const furthest = island.walk?.steps.reduce((most, steps) => Math.max(most, steps)) ?? 0;
  const midFrom = mid ?? Math.floor((deep ?? 0) / 2);
  const deepFrom = deep ?? Math.floor((midFrom + furthest) / 2) + 1;
  if (midFrom >= deepFrom) {
    refuse(
      sketch.file,
      `The deep band begins ${deepFrom} steps from the dock, and the mid band ${midFrom}. Move the deep one further in.`,
    );
  }
  if (mid === undefined) defaults.push(`The mid band begins at step ${midFrom}, halfway to the deep band.`);
  if (deep === undefined)
    defaults.push(`The deep band begins at step ${deepFrom}, halfway from the mid band to the far end.`);
  return { midFrom, deepFrom };
}

export function markedPosts(
  sketch: Sketch,
  island: Island,
  bands: Bands,
): Record<Band, Dock["at"][]> | undefined {
  const markers = sketch.markers.filter(({ kind }) => kind === "spawn");
  if (markers.length === 0 || !island.walk) return undefined;
  const limits = bands ?? bandsOver(island.walk.steps);
  const posts = markers.map((marker) => ({
    at: footingOf(sketch, island, marker),
    band: marker.band ?? bandAt(limits, stepsTo(sketch, island, { ...marker, area: [] })),
  }));
  return eachBand((band) => posts.filter((post) => post.band === band).map(({ at }) => at));
}

export function eachBand<T>(make: (band: Band) => T): Record<Band, T> {
  return Object.fromEntries(BANDS.map((band) => [band, make(band)])) as Record<Band, T>;
}

function theOnly({ file, markers }: Sketch, kind: Marker["kind"]): Marker | undefined {
  const [first, second] = markers.filter((marker) => marker.kind === kind);
  if (second) refuse(file, `${second.label} is a second ${kind}, and a land has one. Remove one of them.`);
  return first;
}

function footingOf({ file }: Sketch, island: Island, { at, label }: Marker): Dock["at"] {
  const [fault] = checkFooting(island, [], [at.x, at.y]);
  return fault ? refuse(file, `${label} ${fault.message.replace(/^is/, "is at cell")}`) : [at.x, at.y];
}

function stepsTo(sketch: Sketch, island: Island, marker: Marker): number {
  const stepsAt = (cell: number): number => island.walk?.steps[cell] ?? UNREACHABLE;
  const reached = (marker.area ?? []).map(stepsAt).filter((steps) => steps !== UNREACHABLE);
  if (reached.length > 0) return reached.reduce((least, steps) => Math.min(least, steps));
  const [x, y] = footingOf(sketch, island, marker);
  return stepsAt(Math.floor(y) * island.terrain.width + Math.floor(x));
}
