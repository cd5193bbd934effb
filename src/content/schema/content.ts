import * as z from "zod";
import { aiSchema } from "./ai/index.ts";
import { areaSchema, worldSchema } from "./area.ts";
import { classSchema } from "./class.ts";
import { enemySchema } from "./enemy.ts";
import { itemSchema, recipeSchema } from "./item.ts";
import { homeSchema, landSchema } from "./land.ts";
import { id } from "./parts.ts";
import {
  combatSchema,
  enemyAiSchema,
  harvestSchema,
  landDockSchema,
  movementSchema,
  tideSchema,
} from "./values.ts";

/** A content folder as one value. A key is a file's name less `.json`; `areas` and `lands` are folders of files. */
export const contentSchema = z.strictObject({
  world: worldSchema.optional().describe("Where players start, what death means, and the bag."),
  areas: z
    .record(id, areaSchema.describe("A map, and the objects on it. The file's name is its id."))
    .default({}),
  combat: combatSchema
    .prefault({})
    .describe("A player's health and swing, stagger, knockback, and being downed."),
  movement: movementSchema.prefault({}).describe("How players walk, crawl and dash."),
  classes: z.record(id, classSchema).default({}).describe("What players can be, by id."),
  enemies: z.record(id, enemySchema).default({}).describe("The types of enemy, by id."),
  ai: aiSchema,
  "enemy-ai": enemyAiSchema
    .prefault({})
    .describe("What all flat brains share: aggro, leash, separation and density."),
  tide: tideSchema
    .optional()
    .describe("Which lands come, and for how long. Without this file there is no tide."),
  "land-dock": landDockSchema
    .prefault({})
    .describe("The measures of a dock, and the limits that islands are held to."),
  harvest: harvestSchema.prefault({}).describe("The harvest swing, nodes and the bag."),
  items: z.record(id, itemSchema).default({}).describe("Resources, weapons and armour, by id."),
  recipes: z.record(id, recipeSchema).default({}).describe("What can be crafted in a safe area, by id."),
  home: homeSchema.optional().describe("The island that never leaves."),
  lands: z
    .record(id, landSchema.describe("A land that the tide can bring. The file's name is its id."))
    .default({}),
});

export type Content = z.output<typeof contentSchema>;
