import * as z from "zod";
import type { Aimed } from "../sim/combat/player-aim.ts";
import type { Command } from "../sim/commands.ts";
import { FOLLOWER_ORDERS, STANCES } from "../sim/core/client-control.ts";
import { NO_OBJECT } from "../sim/core/entity.ts";
import { type EntityId, entityFromName } from "../sim/core/ids.ts";
import { nodeFromName } from "../sim/modules/tide/layout.ts";
import type { CustomName } from "../sim/script/api.ts";
import { type GameRules, isCustomName, misfitOf } from "../sim/script/definition.ts";
import { decodeMove } from "./binary-move.ts";
import { explainIssues } from "./issues.ts";

const count = z.int().min(0);
const name = z.string().max(64);
const aim = z
  .tuple([z.number(), z.number()])
  .refine(([x, y]) => x !== 0 || y !== 0, "Must be a direction, so not [0, 0]");

/** The SDK numbers the casts that it predicts, from 1 on each connection. */
const serial = z.int().min(1).max(1_000_000_000).optional();
const marks = { at: z.tuple([z.number(), z.number()]).nullish(), target: name.nullish() };

/** Fields that are not listed are dropped, so a newer client may send more. */
const clientMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("move"), x: z.number(), y: z.number(), epoch: count, ack: count.optional() }),
  z.object({ type: z.literal("ack"), tick: count }),
  z.object({ type: z.literal("ping"), sent: z.number() }),
  z.object({ type: z.literal("strike"), swing: count, aim, node: name.nullish(), serial }),
  z.object({ type: z.literal("dash"), aim, serial }),
  z.object({
    type: z.literal("cast"),
    ability: name,
    aim: aim.optional(),
    ...marks,
    hold: z.boolean().optional(),
    loose: z.boolean().optional(),
    serial,
  }),
  z.object({ type: z.literal("loose"), aim: aim.optional(), ...marks, serial, heldTicks: count.optional() }),
  z
    .object({ type: z.literal("revoke"), swing: count.optional(), serial })
    .refine((fields) => (fields.swing ?? fields.serial) !== undefined, {
      path: ["swing"],
      message: "Must be given",
    }),
  z.object({ type: z.literal("revive"), target: name }),
  z.object({ type: z.literal("release"), target: name.optional() }),
  z.object({ type: z.literal("interact"), object: z.string().max(2 * 64 + 1) }),
  z.object({ type: z.literal("craft"), recipe: name }),
  z.object({ type: z.literal("equip"), slot: count }),
  z.object({ type: z.literal("unequip"), gear: z.enum(["weapon", "armor"]) }),
  z.object({ type: z.literal("discard"), slot: count }),
  z.object({ type: z.literal("summonPet"), pet: name }),
  z.object({ type: z.literal("dismissPet") }),
  z.object({ type: z.literal("petStance"), stance: z.enum(STANCES) }),
  z.object({ type: z.literal("petOrder"), order: z.enum(FOLLOWER_ORDERS), target: name.nullish() }),
]);

export type ClientMessage = z.output<typeof clientMessageSchema> | { type: CustomName };
/**
 * A custom command is sent with its name as its `type`. Once parsed, its type is "own" and its name is a field.
 */
export type ParsedMessage =
  z.output<typeof clientMessageSchema> | { type: "own"; name: string; fields: object };
export type CommandMessage = Exclude<ParsedMessage, { type: "move" | "ack" | "ping" }>;

/** The message, or a sentence that says what is wrong with it. */
export function parseClientMessage(data: string | Uint8Array, game?: GameRules): ParsedMessage | string {
  let value: unknown;
  try {
    // A binary move skips the schema: most messages are moves, and the decoder throws on any that is malformed.
    if (typeof data !== "string") return decodeMove(data);
    value = JSON.parse(data);
  } catch (error) {
    return error instanceof RangeError ? error.message : "The message is not JSON.";
  }
  if (isCustomName(Object(value).type)) return parseCustomMessage(value, game);
  const result = clientMessageSchema.safeParse(value);
  return result.success ? result.data : explainIssues(result.error, "message");
}

function parseCustomMessage(value: unknown, game: GameRules | undefined): ParsedMessage | string {
  // Through JSON again, so that the tick sees just what the journal will hold: 1e999 and -0 do not survive it.
  const { type: name, ...fields } = JSON.parse(JSON.stringify(value));
  const command = game?.commands.get(name);
  if (!command) return `type: This game has no command "${name}".`;
  const error = misfitOf(command.fields, fields);
  return error ? explainIssues(error, "message") : { type: "own", name, fields };
}

export function commandFrom(player: EntityId, message: CommandMessage): Command {
  switch (message.type) {
    case "strike":
      return {
        ...message,
        player,
        node: typeof message.node === "string" ? nodeFromName(message.node) : NO_OBJECT,
      };
    case "cast": {
      const { ability, hold, loose, serial: number } = message;
      const press = { player, ability, serial: number, ...aimedBy(message) };
      return loose ? { type: "loose", ...press } : { type: "cast", hold, ...press };
    }
    case "loose":
      return {
        type: "loose",
        player,
        serial: message.serial,
        heldTicks: message.heldTicks,
        ...aimedBy(message),
      };
    case "revive":
      return { type: "revive", player, target: entityFromName(message.target) };
    case "petOrder":
      return { ...message, player, target: entityFromName(message.target ?? "") };
    case "release":
      return { type: "release", player };
    default:
      return { ...message, player };
  }
}

function aimedBy({ aim: direction, at, target }: Extract<CommandMessage, { type: "cast" | "loose" }>): Aimed {
  return { aim: direction, at: at ?? undefined, target: target ? entityFromName(target) : undefined };
}
