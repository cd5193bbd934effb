// What the studio's page and `tidehost dev` say to each other. No deployment knows any of it.

import * as z from "zod";
import type { Content } from "../content/schema/content.ts";
import { id, position } from "../content/schema/parts.ts";
import type { LocatedFault } from "../faults/fault.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import type { TideClock } from "../sim/modules/tide/clock.ts";
import type { Inspection } from "./inspection.ts";

/** The year 10,000. A `Date` ends not far beyond, as tides go. */
const LATEST_MS = 253_402_300_800_000;

export const orderBody = z.discriminatedUnion("do", [
  z.strictObject({ do: z.enum(["pause", "resume"]) }),
  z.strictObject({ do: z.literal("step"), ticks: z.int().min(1).max(TICK_HZ) }),
  z.strictObject({ do: z.literal("skip"), toMs: z.int().max(LATEST_MS) }),
  z.strictObject({
    do: z.literal("spawn"),
    type: id,
    area: id.optional(),
    /** Names a land, in place of `area`. */
    dock: z.int().nullable().optional(),
    at: position,
  }),
]);
export type Order = z.output<typeof orderBody>;

export interface LiveSession {
  /** `null` while the world sleeps. Only a game with the tide has `tide`. */
  run: { inspection: Inspection; tide?: TideClock; dataHash: string; paused: boolean } | null;
  /** The enemy that the order just made. */
  spawned?: string;
}

export const saveTreeBody = z.strictObject({
  root: z.string(),
  nodes: z.record(z.string(), z.unknown()),
  /** The version that was edited, or `null` for a tree that has no file yet. */
  version: z.string().nullable(),
});
export type SaveTreeBody = z.output<typeof saveTreeBody>;

export const giveTreeBody = z.strictObject({
  tree: id.nullable(),
  /** The tree that the archetype is thought to have, or `null` for none. If it has another, nothing is written. */
  replaces: z.string().nullable().optional(),
});
export type GiveTreeBody = z.output<typeof giveTreeBody>;

export interface TreeFile {
  path: string;
  /** Absent if the file is not JSON. */
  value?: unknown;
  /** A hash of its text. */
  version: string;
}

export interface StudioProject {
  /** Changes with anything below. */
  revision: string;
  /** What is being served, which is the last content that was sound. */
  content: Content;
  gameHash?: string;
  /** The content folder as it is now, sound or not. */
  source: Record<string, unknown>;
  faults: LocatedFault[];
  trees: Record<string, TreeFile>;
  scenarios: { name: string; description?: string }[];
}

export interface ScenarioSource {
  /** Absent if a fault is an error. */
  value?: unknown;
  /** What is in the file that its `map` names. */
  land?: unknown;
  faults: LocatedFault[];
}
