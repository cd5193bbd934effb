import * as z from "zod";
import { amount, meta, name, reference, speed } from "./parts.ts";

export const classSchema = z.strictObject({
  name,
  abilities: z
    .array(reference)
    .max(16)
    .default([])
    .describe("What it casts: files in abilities/ or ai/abilities."),
  swing: z.boolean().default(true).describe("It keeps the swing."),
  dash: z.boolean().default(true).describe("It keeps the dash."),
  maxHp: amount.min(1).optional().describe("Its full health. combat.maxHp, unless given."),
  moveSpeed: speed.gt(0).optional().describe("In units a second. movement.moveSpeed, unless given."),
  energy: z
    .strictObject({
      max: amount.describe("What it starts with, and holds at most."),
      perSec: z.number().min(0).max(1_000_000).describe("What it regains each second."),
    })
    .optional()
    .describe("What pays for its abilities. Without this it has none."),
  meta,
});

export type ClassContent = z.output<typeof classSchema>;
