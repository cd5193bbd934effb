import { z } from "zod";
import { type ActorId, actorFromName, nodeFromName } from "../sim/ids.ts";
import type { Command } from "../sim/inputs.ts";
import { NO_NODE } from "../sim/player.ts";
import { readMove } from "./binary-move.ts";
import { explainIssues } from "./issues.ts";

const count = z.int().min(0);
const name = z.string().max(64);
const aim = z
  .tuple([z.number(), z.number()])
  .refine(([x, y]) => x !== 0 || y !== 0, "Must be a direction, so not [0, 0]");

/** Fields that are not listed are dropped, so a newer client may send more. */
const clientMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("move"), x: z.number(), y: z.number(), epoch: count, ack: count.optional() }),
  z.object({ type: z.literal("ack"), tick: count }),
  z.object({ type: z.literal("ping"), sent: z.number() }),
  z.object({ type: z.literal("strike"), swing: count, aim, node: name.nullish() }),
  z.object({ type: z.literal("dash"), aim }),
  z.object({ type: z.literal("revoke"), swing: count }),
  z.object({ type: z.literal("revive"), target: name }),
  z.object({ type: z.literal("release"), target: name.optional() }),
  z.object({ type: z.literal("craft"), recipe: name }),
  z.object({ type: z.literal("equip"), slot: count }),
  z.object({ type: z.literal("unequip"), gear: z.enum(["weapon", "armor"]) }),
  z.object({ type: z.literal("discard"), slot: count }),
]);

export type ClientMessage = z.output<typeof clientMessageSchema>;
export type MoveMessage = Extract<ClientMessage, { type: "move" }>;
export type CommandMessage = Exclude<ClientMessage, { type: "move" | "ack" | "ping" }>;

/** The message, or a sentence that says what is wrong with it. */
export function parseClientMessage(data: string | Uint8Array): ClientMessage | string {
  let value: unknown;
  try {
    value = typeof data === "string" ? JSON.parse(data) : readMove(data);
  } catch (error) {
    return error instanceof RangeError ? error.message : "The message is not JSON.";
  }
  const result = clientMessageSchema.safeParse(value);
  return result.success ? result.data : explainIssues(result.error, "message");
}

export function commandFrom(player: ActorId, message: CommandMessage): Command {
  switch (message.type) {
    case "strike":
      return {
        ...message,
        player,
        node: typeof message.node === "string" ? nodeFromName(message.node) : NO_NODE,
      };
    case "revive":
      return { type: "revive", player, target: actorFromName(message.target) };
    case "release":
      return { type: "release", player };
    default:
      return { ...message, player };
  }
}
