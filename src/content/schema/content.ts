import * as z from "zod";
import { aiSchema } from "./ai/index.ts";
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

/** A content folder as one value. A key is a file's name less `.json`; `lands` is a folder of files. */
export const contentSchema = z.strictObject({
  combat: combatSchema.describe("A player's health and swing, stagger, knockback, and being downed."),
  movement: movementSchema.describe("How players walk, crawl and dash."),
  enemies: z.record(id, enemySchema).describe("The types of enemy, by id."),
  ai: aiSchema,
  "enemy-ai": enemyAiSchema.describe("What all flat brains share: aggro, leash, separation and density."),
  tide: tideSchema.describe("Which lands come, and for how long."),
  "land-dock": landDockSchema.describe("The measures of a dock, and the limits that islands are held to."),
  harvest: harvestSchema.describe("The harvest swing, nodes and the bag."),
  items: z.record(id, itemSchema).describe("Resources, weapons and armour, by id."),
  recipes: z.record(id, recipeSchema).describe("What can be crafted at home, by id."),
  home: homeSchema.describe("The island that never leaves."),
  lands: z.record(id, landSchema.describe("A land that the tide can bring. The file's name is its id.")),
});

export type Content = z.output<typeof contentSchema>;
