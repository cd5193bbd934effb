// A game's own areas, the objects in them, and world.json.

import * as z from "zod";
import { show } from "../../faults/wording.ts";
import { BLOCKED_CELLS, GROUND_CELLS } from "../../sim/map/terrain.ts";
import { MAX_SIDE } from "./constants.ts";
import { amount, id, meta, name, position, reference } from "./parts.ts";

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

const side = z.number().gt(0).max(MAX_SIDE);
const rect = z.tuple([z.number(), z.number(), side, side]);
const at = position.describe("Where it is.");

const placeSchema = z.union(
  [
    reference,
    z.strictObject({
      area: reference.describe("The area's id."),
      x: z.number().describe("From its left edge."),
      y: z.number().describe("From its top edge."),
    }),
  ],
  'A place is an object\'s id, such as "crypt.gate", or { "area", "x", "y" }.',
);

function object<Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, what: string, shape: Shape) {
  return z.strictObject({ kind: z.literal(kind).describe(what), ...shape, meta });
}

const objectSchema = z.discriminatedUnion("kind", [
  object("point", "A named place.", { at }),
  object("spawn", "Enemies that stand there when a run begins.", {
    type: reference.describe("Their key in enemies.json."),
    at: at.optional().describe("The point that they stand round. Give this or rect."),
    rect: rect.optional().describe("The ground that they are scattered over, as [x, y, width, height]."),
    count: z.int().min(1).max(2000).default(1).describe("How many there are."),
    tag: id.optional().describe("Names them as a group, for groupCleared."),
    team: id.optional().describe("Their type's, unless given."),
  }),
  object("zone", "It raises zoneEntered and zoneLeft for players.", {
    rect: rect.describe("What it covers, as [x, y, width, height]."),
  }),
  object("door", "While shut, it stops bodies, sight and paths.", {
    rect: rect.describe("It blocks every cell that this overlaps: [x, y, width, height]."),
    open: z.boolean().default(false).describe("It is open when a run begins."),
    key: reference
      .optional()
      .describe("The item that opens it, and is used up. Without one, only a script does."),
  }),
  object("portal", "It takes whoever steps in to another place.", {
    rect: rect.describe("What it covers, as [x, y, width, height]."),
    to: placeSchema.describe("Where it leads."),
    party: z.boolean().default(false).describe("It takes every player, wherever they are."),
  }),
  object("pickup", "It goes to the first player who walks over it with room for it.", {
    at,
    item: reference.describe("Its key in items.json."),
    count: amount.min(1).default(1).describe("How many there are."),
  }),
  object("prop", "It raises interacted: a shopkeeper, a lever, a chest.", {
    at,
    solid: z.boolean().default(false).describe("Its cell stops bodies."),
  }),
]);

export const objectsSchema = z
  .record(id, objectSchema)
  .optional()
  .describe('What is in it, by id. Elsewhere each is called "area.object".');

export const areaSchema = z.strictObject({
  name,
  rows: rowsSchema,
  safe: z.boolean().default(false).describe("Nobody falls there, and it keeps the party in full health."),
  awake: z.boolean().default(false).describe("It runs with no player in it."),
  objects: objectsSchema,
  meta,
});

export const worldSchema = z.strictObject({
  start: placeSchema
    .optional()
    .describe("Where players begin, and come back after death. Home's spawn, unless given."),
  defaultClass: reference
    .optional()
    .describe("The class that players begin in. Without one they have the swing and the dash."),
  onDeath: z
    .enum(["respawn", "wait"])
    .default("respawn")
    .describe('With "wait", the dead stay dead until a script revives them or resets the run.'),
  visibility: z
    .union([z.enum(["world", "area"]), z.number().min(1).max(1000)])
    .optional()
    .describe(
      'What each player is sent: the whole "world" unless given, their "area", or a radius round them.',
    ),
  bag: z
    .strictObject({
      slots: z.int().min(1).max(64).optional().describe("The slots in a bag. 8, unless given."),
      maxStack: amount.min(1).optional().describe("How many of one item a slot holds. 10, unless given."),
    })
    .optional()
    .describe("The size of a player's bag."),
});

export type AreaContent = z.output<typeof areaSchema>;
export type PlaceContent = z.output<typeof placeSchema>;
export type ObjectContent = z.output<typeof objectSchema>;
