import * as z from "zod";
import { MAX_DOCKS } from "../../sim/modules/tide/definitions.ts";
import { objectsSchema, rowsSchema } from "./area.ts";
import { amount, byBand, id, meta, name, position, reference, secs } from "./parts.ts";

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
  docks: z.array(dockSchema).max(MAX_DOCKS).default([]).describe("Each has its own tide."),
  scatter,
  objects: objectsSchema,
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
  objects: objectsSchema,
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
