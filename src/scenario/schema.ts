import * as z from "zod";
import { PILOT_NAMES } from "../bots/pilots.ts";
import { packRoleSchema } from "../content/schema/ai/encounter.ts";
import { rowsSchema } from "../content/schema/area.ts";
import { landSchema } from "../content/schema/land.ts";
import { paceSchema } from "../content/schema/pace.ts";
import { amount, id, position } from "../content/schema/parts.ts";
import { FOLLOWER_ORDERS, STANCES } from "../sim/core/client-control.ts";
import { MAX_DOCKS } from "../sim/modules/tide/definitions.ts";

/** More than ten standard tides. */
const MAX_TICKS = 100_000_000;

export const MAX_LATENCY_MS = 1000;

const actor = z
  .string()
  .min(1)
  .max(64)
  .regex(/^\P{Cc}*$/u, "An id cannot hold control characters.");
const direction = position.refine(([x, y]) => x !== 0 || y !== 0, "A direction cannot be [0, 0].");
const slot = z.int().min(0).describe("A slot of the bag, counting from 0.");
const dock = z
  .int()
  .min(0)
  .max(MAX_DOCKS - 1);

const area = id.optional().describe("The area that its point is in.");

const playerSchema = z.strictObject({
  id: actor,
  at: position.optional().describe("Where it starts. Where the game's players start, unless given."),
  area,
  dock: dock.nullable().optional().describe("The dock of that land, or null for a point at home."),
  class: id.nullish().describe("Its key in classes.json. The world's defaultClass, unless given."),
  hp: amount.optional().describe("Full, unless given. At 0 it falls at once."),
  weapon: id.nullish().describe("The item in its hand."),
  armor: id.nullish().describe("The item that it wears."),
  pet: id.nullish().describe("The pet beside it, which events call ID.pet."),
  stance: z.enum(STANCES).optional().describe("Its pet's stance. Defensive, unless given."),
  bag: z.record(id, amount).default({}).describe("How many of each item it carries."),
  profile: z
    .record(z.string(), z.json())
    .optional()
    .describe("What its profile holds, in a game that has them."),
  bot: z.enum(PILOT_NAMES).nullish().describe("The pilot that plays it, whenever no walk is under way."),
  latencyMs: z.int().min(0).max(MAX_LATENCY_MS).optional().describe("A bot's round trip to the host."),
});

const enemySchema = z.strictObject({
  id: actor,
  type: id.describe("Its key in enemies.json."),
  at: position.describe("Where it starts, which is also its post."),
  area,
  dock: dock.optional(),
  team: id.optional().describe("Its type's, unless given."),
  tag: id.optional().describe("Its group, for groupCleared."),
  dummy: z.boolean().default(false).describe("It has no brain."),
  hp: amount.min(1).optional().describe("Full, unless given."),
  facing: direction.default([1, 0]),
  patrol: z.array(position).default([]).describe("The points of its round, after its post."),
  pack: id.optional().describe("A file in ai/packs. All that name the same one form a pack with its tactic."),
  role: packRoleSchema.optional().describe("Its role in that pack."),
});

function line<Verb extends string, Fields extends z.ZodRawShape>(verb: Verb, fields: Fields) {
  const tick = z.int().min(1, "Ticks count from 1.").describe("The tick that stamps it.");
  return z.strictObject({ tick, who: actor, do: z.literal(verb), ...fields });
}

const aimed = {
  aim: direction.optional().describe("The way that the player faces, unless given."),
  at: position.optional().describe("The point to throw at."),
  target: actor.optional().describe("The body to cast on."),
};

const lineSchema = z.discriminatedUnion("do", [
  line("strike", { aim: direction }),
  line("dash", { aim: direction }),
  line("cast", {
    ability: id,
    ...aimed,
    hold: z.boolean().optional().describe("It begins a charge."),
    loose: z.boolean().optional().describe("It ends one, as a loose line does."),
  }),
  line("loose", { ability: id.optional(), ...aimed }),
  line("walk", { to: position }),
  line("place", { at: position, area, dock: dock.nullable().optional() }),
  line("revive", { target: actor }),
  line("release", { target: actor.optional() }),
  line("interact", { object: z.string().optional().describe("Its id. The nearest in reach, unless given.") }),
  line("leave", {}),
  line("rejoin", {}),
  line("harvest", { node: z.string().optional().describe("The nearest with anything left, unless given.") }),
  line("craft", { recipe: id }),
  line("equip", { slot }),
  line("unequip", { gear: z.enum(["weapon", "armor"]) }),
  line("discard", { slot }),
  line("send", {
    command: z.string().describe("A command of the game's own rules."),
    fields: z.record(z.string(), z.unknown()).default({}),
  }),
  line("summonPet", { pet: id }),
  line("dismissPet", {}),
  line("petStance", { stance: z.enum(STANCES) }),
  line("petOrder", { order: z.enum(FOLLOWER_ORDERS), target: actor.optional() }),
  line("moveTo", { to: position }),
]);

export const scenarioSchema = z.strictObject({
  description: z.string().optional().describe("What it shows."),
  seed: z.union([z.string(), z.number()]).default("scenario").describe("Decides lands, layouts and guards."),
  ticks: z.int().min(1).max(MAX_TICKS).describe("How long it plays, at 50 ticks a second."),
  set: z.record(z.string(), z.unknown()).default({}).describe("Changes to the content, by path."),
  map: z
    .union([rowsSchema, z.string().min(1), landSchema])
    .optional()
    .describe(
      "Rows, the id of a land or an area, the path of a land file, or a land. Without it, the whole world runs.",
    ),
  pace: z.union([z.enum(["standard", "quick"]), paceSchema]).default("standard"),
  players: z.array(playerSchema).default([]),
  enemies: z.array(enemySchema).optional().describe("They take the place of the lands' own guards."),
  script: z.array(lineSchema).default([]),
});

export type ScenarioFile = z.output<typeof scenarioSchema>;
export type ScenarioPlayer = z.output<typeof playerSchema>;
export type ScenarioEnemy = z.output<typeof enemySchema>;
export type Line = z.output<typeof lineSchema>;
