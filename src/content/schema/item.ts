import * as z from "zod";
import { amount, meta, name, reference, share } from "./parts.ts";

const durability = amount.describe("The uses before it is dull.");

export const itemSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("resource").describe("It stacks: a material, a key, a potion."),
    name,
    source: reference.optional().describe("The land that must be known before recipes can use it."),
    meta,
  }),
  z.strictObject({
    kind: z.literal("weapon").describe("It is wielded."),
    name,
    damage: amount.describe("Its base damage."),
    damageModifier: z.number().min(0).max(100).default(1).describe("Multiplies that, until it is dull."),
    knockbackModifier: z.number().min(0).max(10).default(1).describe("Multiplies the push of its hits."),
    durability: durability.default(100),
    meta,
  }),
  z.strictObject({
    kind: z.literal("armor").describe("It is worn."),
    name,
    damageReduction: share.describe("The share of damage that it stops, until it is dull."),
    durability: durability.default(100),
    meta,
  }),
]);

export const recipeSchema = z.strictObject({
  inputs: z.record(reference, amount.min(1)).describe("How many of each item it uses up."),
  output: reference.describe("The item that it makes."),
  count: z.int().min(1).max(100).default(1).describe("How many it makes."),
});

export type Item = z.output<typeof itemSchema>;
export type Recipe = z.output<typeof recipeSchema>;
