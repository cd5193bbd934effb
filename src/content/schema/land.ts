import * as z from "zod";
import { show } from "../../faults/wording.ts";
import { BLOCKED_CELLS, GROUND_CELLS } from "../../sim/map/terrain.ts";
import { MAX_DOCKS } from "../../sim/modules/tide/definitions.ts";
import { amount, byBand, id, meta, name, position, reference, secs } from "./parts.ts";

export const MAX_SIDE = 256;
const STRANGE_CELL = new RegExp(`[^${GROUND_CELLS}${BLOCKED_CELLS}]`, "u");
const LEGEND = 'Use "." ground, "," sand, "=" planks, "#" rock, "T" trees or "~" water.';

export const rowsSchema = z
  .array(z.string().min(1).max(MAX_SIDE))
  .min(1)
  .max(MAX_SIDE)
  .superRefine((rows, context) => {
    const width = rows[0]?.length;
    for (const [y, row] of rows.entries()) {
      const strange = STRANGE_CELL.exec(row);
      const report = (message: string): void => context.addIssue({ code: "custom", path: [y], message });
      if (strange) report(`Cell ${strange.index + 1} is ${show(strange[0])}. ${LEGEND}`);
      else if (row.length !== width) report(`It has ${row.length} cells, but the first row has ${width}.`);
    }
  })
  .describe(`The cells, one string a row. ${LEGEND}`);

const dockSchema = z.strictObject({
  at: position.describe("The point that a player walks to in order to cross."),
  side: z.enum(["north", "east", "south", "west"]).describe("The way that the dock points out to sea."),
  depositPoint: position.describe("Where a player stands after crossing, or after being carried home."),
});

const count = z.int().min(0).max(2000);
const scatter = z.record(id, count).default({}).describe("How many of each ornament. They affect nothing.");

export const homeSchema = z.strictObject({
  name,
  rows: rowsSchema,
  spawn: position.describe("Where players start, and come back after death."),
  docks: z.array(dockSchema).min(1).max(MAX_DOCKS).describe("Each has its own tide."),
  scatter,
  meta,
});

export const landSchema = z.strictObject({
  name,
  rows: rowsSchema,
  dock: dockSchema.optional().describe("Where it meets home. Only a scenario's map can do without."),
  bands: z
    .strictObject({
      midFrom: amount.describe("The mid band's first step."),
      deepFrom: amount.describe("The deep band's first step."),
    })
    .refine((bands) => bands.midFrom < bands.deepFrom, "The mid band must begin before the deep band.")
    .optional()
    .describe("Where the bands begin, in steps from the dock. Equal thirds, unless given."),
  spawnPoints: byBand(count.default(0)).prefault({}).describe("How many guard posts each band has."),
  posts: byBand(z.array(position).optional())
    .optional()
    .describe("Spawn points that never move. The others are placed anew for each docking."),
  guardArchetypesByBand: byBand(z.array(reference).default([]))
    .prefault({})
    .describe("The enemies that may guard each band. Repeat one to make it likelier."),
  packsByBand: byBand(z.array(id).default([]))
    .prefault({})
    .describe(
      "The packs that may guard each band. Where a band has any, one stands at each post in place of guards.",
    ),
  boss: id.optional().describe("An enemy that stands alone at the last post of the deep band."),
  nodes: byBand(z.record(reference, count).default({}))
    .prefault({})
    .describe("How many nodes of each resource each band has."),
  scatter,
  traversalProfile: z
    .strictObject({
      shoreToMidSecs: secs.describe("To the mid band."),
      shoreToDeepSecs: secs.describe("To the deep band."),
    })
    .optional()
    .describe("One-way walking times, for the strip-time readout. Measured from the map, unless given."),
  meta,
});

export type LandTemplate = z.output<typeof landSchema>;
