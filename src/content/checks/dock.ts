import { errorAt, type Fault } from "../../faults/fault.ts";
import type { Path } from "../../faults/path.ts";
import { counted, show } from "../../faults/wording.ts";
import { centreOf, compileTerrain, type Terrain } from "../../sim/map/terrain.ts";
import { stepsFrom, UNREACHABLE } from "../../sim/map/walking-distance.ts";
import { distance, pointFrom, within } from "../../sim/math/vector.ts";
import type { Dock } from "../../sim/modules/tide/definitions.ts";
import type { Draft } from "../draft.ts";
import type { Content } from "../schema/content.ts";
import { obstacleAt } from "./maps.ts";

type Position = Dock["at"];

/** An island's cells, and the walk to each from the place where players come onto it. */
export interface Island {
  rows: string[];
  terrain: Terrain;
  /** Absent if that place is itself at fault, since then nothing else is to blame for being cut off. */
  walk?: { from: string; steps: Int32Array };
}

export function islandOf(rows: string[], start: Position | undefined, from: string): Island {
  const terrain = compileTerrain(rows);
  const steps = start && stepsFrom(terrain, pointFrom(start));
  return { rows, terrain, walk: steps?.includes(0) ? { from, steps } : undefined };
}

/** A place where a player must be able to stand, and to walk to. */
export function* checkFooting(island: Island, path: Path, at: Position | undefined): Generator<Fault> {
  if (!at) return;
  const { rows, terrain, walk } = island;
  const cell = Math.floor(at[1]) * terrain.width + Math.floor(at[0]);
  const cutOff =
    walk?.steps[cell] === UNREACHABLE &&
    `cannot be reached on foot from ${walk.from}. Open a way, or move it.`;
  const cause = obstacleAt(rows, at) ?? cutOff;
  if (cause) yield errorAt(path, `is ${show(at)}, which ${cause}`);
}

/** A player who is put down within a dock's crossing is sent straight across it. */
export function* checkClearOfCrossings(
  content: Draft<Content>,
  docks: Draft<Dock>[],
  path: Path,
  at: Position | undefined,
): Generator<Fault> {
  const radius = content["land-dock"]?.crossingRadius;
  if (!at || radius === undefined) return;
  const dock = docks.find((each) => each.at && within(pointFrom(each.at), pointFrom(at), radius));
  if (!dock) return;
  yield errorAt(
    path,
    `is ${show(at)}, where a player would cross the dock at ${show(dock.at)}. Keep it further away than crossingRadius, ${radius}.`,
  );
}

/** Paths start at the dock. `docks` are all of the island's. */
export function* checkDock(
  content: Draft<Content>,
  island: Island,
  dock: Draft<Dock>,
  docks: Draft<Dock>[],
): Generator<Fault> {
  const { at, depositPoint } = dock;
  yield* checkFooting(island, ["at"], at);
  yield* checkFooting(island, ["depositPoint"], depositPoint);
  yield* checkClearOfCrossings(content, docks, ["depositPoint"], depositPoint);
  yield* checkClearOfCrossings(content, docks.slice(0, docks.indexOf(dock)), ["at"], at);
  const radius = content["land-dock"]?.socketNoBuildRadius;
  if (!at || !depositPoint || radius === undefined) return;
  if (within(pointFrom(at), pointFrom(depositPoint), radius)) return;
  const gap = Math.ceil(distance(pointFrom(at), pointFrom(depositPoint)) * 100) / 100;
  yield errorAt(
    ["depositPoint"],
    `is ${gap} from its dock. It must lie within socketNoBuildRadius, ${radius}.`,
  );
}

/** What stands on a dock's clear shore, as a fault's message. Water is no obstacle: a dock stands in it. */
export function shoreObstruction(
  content: Draft<Content>,
  island: Island,
  dock: Draft<Dock>,
): string | undefined {
  const radius = content["land-dock"]?.socketNoBuildRadius;
  if (!dock.at || radius === undefined) return undefined;
  const at = pointFrom(dock.at);
  const [first, ...others] = Array.from(island.rows.join("").matchAll(/[#T]/g), ({ index }) =>
    centreOf(island.terrain, index),
  ).filter((centre) => within(at, centre, radius));
  if (!first) return undefined;
  return (
    `has rock or trees on ${counted(others.length + 1, "cell")} of its shore, first at ${show([first.x, first.y])}. ` +
    `Clear all within socketNoBuildRadius, ${radius}, or move the dock.`
  );
}
