import { z } from "zod";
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
  combat: combatSchema,
  movement: movementSchema,
  enemies: z.record(id, enemySchema),
  "enemy-ai": enemyAiSchema,
  tide: tideSchema,
  "land-dock": landDockSchema,
  harvest: harvestSchema,
  items: z.record(id, itemSchema),
  recipes: z.record(id, recipeSchema),
  home: homeSchema,
  lands: z.record(id, landSchema),
});

export type Content = z.output<typeof contentSchema>;
