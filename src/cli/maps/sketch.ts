import type { Point } from "../../sim/math/vector.ts";
import type { Band } from "../../sim/modules/tide/definitions.ts";

/** What a map of any format says of a land. Whatever it leaves out gets a default. */
export interface Sketch {
  file: string;
  name?: string;
  rows: string[];
  markers: Marker[];
  /** Tile layers from the bottom up, with their counts of non-empty tiles. */
  layers: { name: string; tiles: number }[];
  /** What was assumed in reading it, in whole sentences. */
  defaults: string[];
}

export const MARKER_KINDS = ["dock", "deposit", "spawn", "mid", "deep"] as const;

export interface Marker {
  kind: (typeof MARKER_KINDS)[number];
  /** Starts a sentence that lets the author find it. */
  label: string;
  /** Its middle, in cells. */
  at: Point;
  /** The cells that it covers, if it is more than a point. */
  area?: number[];
  side?: (typeof SIDES)[number];
  band?: Band;
}

export const SIDES = ["west", "east", "north", "south"] as const;
