import * as z from "zod";
import { id, secs } from "../parts.ts";
import { abilitySchema, effectSchema } from "./ability.ts";
import { archetypeSchema, lodSchema, personalitySchema } from "./archetype.ts";
import { bossSchema, packSchema, rotationSchema } from "./encounter.ts";
import { treeSchema } from "./tree.ts";

/** The standard folders of `ai/`, and what each file in them holds. */
export const AI_FOLDERS = {
  abilities: abilitySchema.describe(
    "Something that a class, a tactical enemy or a pet can cast. It may also be abilities/ID.json.",
  ),
  archetypes: archetypeSchema.describe("A whole brain. Its times are in seconds."),
  bosses: bossSchema.describe("The phases and timed mechanics of a boss."),
  effects: effectSchema.describe(
    "Something that lasts on a body, good or bad. It may also be effects/ID.json.",
  ),
  lod: lodSchema.describe("How often a brain thinks, by its distance from the nearest player."),
  packs: packSchema.describe("Enemies that guard a post and fight together."),
  personalities: personalitySchema.describe("When an NPC flees, whom it picks, and what it likes to cast."),
  rotations: rotationSchema.describe("Abilities to cast by rule, ahead of the scorer."),
  trees: treeSchema.describe("A behaviour tree, which runs above the state machine."),
};

export const settingsSchema = z
  .strictObject({
    searchesPerTick: z
      .int()
      .min(1)
      .max(64)
      .default(4)
      .describe("The most path searches that begin in one tick."),
    searchWorkPerTick: z
      .int()
      .min(100)
      .max(1_000_000)
      .optional()
      .describe(
        "The work that a tick may spend on path searches, in polygons looked at. A longer search goes on over ticks. Left out, it is 500 for each of searchesPerTick, and at least 2,000.",
      ),
    corpseSecs: secs.default(5).describe("How long a dead tactical enemy lies there, and can be revived."),
    petResummonSecs: secs.default(20).describe("How long after a pet's death its owner can summon again."),
  })
  .describe("What all tactical brains share.");

function folder<Entry extends z.ZodType>(entry: Entry) {
  return z.record(id, entry).default({});
}

export const aiSchema = z
  .strictObject({
    settings: settingsSchema.prefault({}),
    abilities: folder(AI_FOLDERS.abilities),
    archetypes: folder(AI_FOLDERS.archetypes),
    bosses: folder(AI_FOLDERS.bosses),
    effects: folder(AI_FOLDERS.effects),
    lod: folder(AI_FOLDERS.lod),
    packs: folder(AI_FOLDERS.packs),
    personalities: folder(AI_FOLDERS.personalities),
    rotations: folder(AI_FOLDERS.rotations),
    trees: folder(AI_FOLDERS.trees),
  })
  .prefault({});

export type AiContent = z.output<typeof aiSchema>;
