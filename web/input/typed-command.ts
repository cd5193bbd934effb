import { LIMITS } from "../../src/protocol/limits.ts";
import type { CustomName } from "../../src/sim/script/api.ts";

interface TypedCommand {
  name: CustomName;
  fields: Record<string, unknown>;
}

/** One of a game's own commands, from the menu's two boxes. If they make none, it returns why not. */
export function parseCommand(typedName: string, json: string): TypedCommand | string {
  const name = typedName.trim();
  if (!name.includes(".")) return 'A command\'s name has a dot in it, as in "shop.buy".';
  let fields: unknown;
  try {
    // A phone's keyboard curls the quotes that JSON needs straight.
    fields = JSON.parse((json.includes('"') ? json : json.replace(/[“”]/g, '"')).trim() || "{}");
  } catch (error) {
    return `The fields are not JSON. ${(error as SyntaxError).message}`;
  }
  if (typeof fields !== "object" || fields === null || Array.isArray(fields))
    return 'The fields must be an object, as in {"item": "potion"}.';
  const bytes = new TextEncoder().encode(JSON.stringify({ ...fields, type: name })).length;
  if (bytes > LIMITS.messageBytes)
    return `That is ${bytes} bytes, and the host takes ${LIMITS.messageBytes}.`;
  return { name: name as CustomName, fields: fields as Record<string, unknown> };
}
