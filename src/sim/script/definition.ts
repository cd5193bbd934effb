import * as z from "zod";
import { describeFault, faultsFromZod } from "../../faults/fault.ts";
import type { Schema } from "../../faults/schema-walk.ts";
import { didYouMean, show } from "../../faults/wording.ts";
import type { EntityId } from "../core/ids.ts";
import type { CustomName, GamePlayer, GameWorld, HeardEvents } from "./api.ts";
import { guardBuiltIns } from "./built-ins.ts";
import { CUSTOM_EVENT } from "./custom-event.ts";
import { PUBLIC_EVENTS } from "./events.ts";
import { keepingProtoKey } from "./proto-key.ts";

export interface GameDefinition<State = unknown> {
  /** Adds a message that clients can send. Its handler runs in the tick, among the other commands. */
  command<Fields>(
    name: CustomName,
    fields: z.ZodType<Fields>,
    handle: (world: GameWorld<State>, player: GamePlayer, fields: Fields) => void,
  ): void;
  /** Adds a listener. It runs at the end of the tick in which the event happened. */
  on<Name extends keyof HeardEvents>(
    event: Name,
    handle: (world: GameWorld<State>, event: HeardEvents[Name]) => void,
  ): void;
}

type Handler = (world: GameWorld<unknown>, ...rest: never[]) => unknown;

/** What a definition has gathered. */
export interface GameRules {
  readonly state: z.ZodType;
  readonly commands: Map<string, { fields: z.ZodType; handle: Handler }>;
  readonly listeners: Map<string, Handler[]>;
  /** Of its source, so that a replay can tell whether it has the rules that were played by. */
  readonly hash: string;
}

declare module "../core/definitions/index.ts" {
  interface Definitions {
    /** A project's game.ts. */
    readonly game?: GameRules;
  }
}

declare module "../core/world.ts" {
  interface WorldRecord {
    /** The state of the game's custom rules, once they have changed it. It is replaced, never changed, as is each key. */
    game?: Record<string, unknown>;
  }

  interface World {
    /** What a scenario calls its entities, if the game's handlers need to know. */
    names?: Record<EntityId, string>;
  }
}

const HEARD = [
  ...Object.keys(PUBLIC_EVENTS).filter((name) => name !== CUSTOM_EVENT),
  "joined",
  "left",
  "second",
];

const gathered = new WeakMap<object, Omit<GameRules, "hash">>();

/**
 * Starts a game's own rules. A new world's state is what `state` makes of `{}`, so give each field a default.
 *
 * @example
 * const game = defineGame({ state: z.object({ rung: z.int().default(0) }) });
 * game.command("bell.ring", z.object({}), (world) => world.tell("bell.rang", { times: ++world.state.rung }));
 * export default game;
 */
export function defineGame<State extends object = Record<string, never>>(
  options: { state?: z.ZodType<State> } = {},
): GameDefinition<State> {
  const state = checkedState(options.state ?? z.object({}));
  const rules: Omit<GameRules, "hash"> = { state, commands: new Map(), listeners: new Map() };
  const definition: GameDefinition<State> = {
    command(name, fields, handle) {
      checkCustomName(name, "A command's name");
      if (rules.commands.has(name)) throw new TypeError(`The command ${show(name)} is added twice.`);
      checkFields(name, fields);
      rules.commands.set(name, { fields, handle: checkedHandler(name, handle) });
    },
    on(event, handle) {
      if (!HEARD.includes(event))
        throw new TypeError(`There is no event ${show(event)} to listen to.${didYouMean(`${event}`, HEARD)}`);
      rules.listeners.set(event, [...(rules.listeners.get(event) ?? []), checkedHandler(event, handle)]);
    },
  };
  gathered.set(definition, rules);
  return definition;
}

export function gameRulesOf(definition: unknown, hash: string): GameRules {
  const rules = gathered.get(Object(definition));
  if (!rules) throw new TypeError("Its default export must be what defineGame() returns.");
  return { ...rules, hash };
}

export function isCustomName(name: unknown): name is CustomName {
  return typeof name === "string" && name.length <= 64 && /^[\w-]+(\.[\w-]+)+$/.test(name);
}

export function checkCustomName(name: unknown, what: string): void {
  if (isCustomName(name)) return;
  throw new TypeError(`${what} is ${show(name)}. Use two or more words joined by dots, as in "bell.ring".`);
}

/** The value as its schema makes it. Throws an error that names each field at fault. */
export function parseAs(schema: Schema, value: unknown, whole: string): unknown {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  const faults = faultsFromZod(result.error, value, schema);
  throw new TypeError(
    faults.map((fault) => describeFault({ ...fault, path: [whole, ...fault.path] })).join(" "),
  );
}

/** What is wrong with a command's fields. If the schema itself throws, it will in the tick too, which reports it. */
export function misfitOf(schema: z.ZodType, fields: object): z.ZodError | undefined {
  try {
    return guardBuiltIns(() => z.safeParse(keepingProtoKey(schema), structuredClone(fields)).error);
  } catch {
    return undefined;
  }
}

function checkedState(state: z.ZodType): z.ZodType {
  if (typeof state.safeParse !== "function")
    throw new TypeError("state must be a schema, such as z.object({}).");
  try {
    parseAs(state, {}, "state");
  } catch (error) {
    throw new TypeError(`${(error as Error).message} A new world starts from {}, so give it a .default().`);
  }
  return state;
}

function checkFields(name: string, fields: z.ZodType): void {
  if (typeof fields?.safeParse !== "function")
    throw new TypeError(`The command ${show(name)} needs a schema before its handler, such as z.object({}).`);
  if (fields instanceof z.ZodObject && "type" in fields.shape)
    throw new TypeError(
      `The command ${show(name)} cannot have a field "type", which holds its name. Rename it.`,
    );
}

function checkedHandler(name: string, handle: unknown): Handler {
  if (typeof handle !== "function") throw new TypeError(`${show(name)} needs a function to handle it.`);
  if (handle.constructor !== Function)
    throw new TypeError(`The handler of ${show(name)} runs inside one tick, so it cannot be async.`);
  return handle as Handler;
}
