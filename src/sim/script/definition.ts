import * as z from "zod";
import { describeFault, faultsFromZod } from "../../faults/fault.ts";
import type { Schema } from "../../faults/schema-walk.ts";
import { didYouMean, show } from "../../faults/wording.ts";
import type { AnyMessages, CustomName, GamePlayer, GameWorld, HeardEvents } from "./api.ts";
import { guardBuiltIns } from "./built-ins.ts";
import { CUSTOM_EVENT } from "./custom-event.ts";
import { PUBLIC_EVENTS } from "./events.ts";
import { keepingProtoKey } from "./proto-key.ts";

type Schemas = { [name: CustomName]: z.ZodType };
type Empty = Record<string, never>;

/** The fields of each message, as they are sent or as they are received. A game that declares none can send any. */
type Sent<Declared> = [keyof Declared] extends [never]
  ? AnyMessages
  : { [Name in keyof Declared]: z.input<Declared[Name]> };
type Received<Declared> = { [Name in keyof Declared]: z.output<Declared[Name]> };

interface GameOptions<State, Run, Profile, Synced, Commands, Events> {
  /** Kept with the world, for ever. */
  state?: z.ZodType<State>;
  /** Kept with the fight, until that ends or is reset. */
  run?: z.ZodType<Run>;
  /** Kept with each player's account, or a guest's key, from session to session. */
  profile?: z.ZodType<Profile>;
  /** What one player's client is to know. It is called again whenever any of the three changes. */
  sync?: (sources: { state: State; run: Run; profile: Profile }, playerId: string) => Synced;
  /** The fields of each, by name, so that their types reach the client. */
  commands?: Commands;
  events?: Events;
}

export interface GameDefinition<
  State = unknown,
  Run = unknown,
  Profile = unknown,
  Synced = Record<string, unknown>,
  Commands = Record<never, never>,
  Events = Record<never, never>,
> {
  /** Handles a message that `commands` declares. Its handler runs in the tick, among the other commands. */
  command<Name extends keyof Commands>(
    name: Name,
    handle: (
      world: GameWorld<State, Run, Profile, Sent<Events>>,
      player: GamePlayer<Profile, Sent<Events>>,
      fields: z.output<Commands[Name]>,
    ) => void,
  ): void;
  /** Adds a message that clients can send, and handles it. Its type does not reach them. */
  command<Fields>(
    name: CustomName,
    fields: z.ZodType<Fields>,
    handle: (
      world: GameWorld<State, Run, Profile, Sent<Events>>,
      player: GamePlayer<Profile, Sent<Events>>,
      fields: Fields,
    ) => void,
  ): void;
  /** Adds a listener. It runs at the end of the tick in which the event happened. */
  on<Name extends keyof HeardEvents>(
    event: Name,
    handle: (world: GameWorld<State, Run, Profile, Sent<Events>>, event: HeardEvents[Name]) => void,
  ): void;
  /** Adds a timer that `world.after` can set. */
  timer<Fields>(
    name: CustomName,
    fields: z.ZodType<Fields>,
    handle: (world: GameWorld<State, Run, Profile, Sent<Events>>, fields: Fields) => void,
  ): void;

  /** Only types are here, for `WorldOf` and `join<typeof game>` to read. It has no value. */
  readonly "~types"?: {
    world: GameWorld<State, Run, Profile, Sent<Events>>;
    player: GamePlayer<Profile, Sent<Events>>;
    synced: Synced;
    commands: Sent<Commands>;
    events: Received<Events>;
  };
}

/** What a game's handlers are given, for a function that they share: `function pay(world: WorldOf<typeof game>)`. */
export type WorldOf<Game extends { readonly "~types"?: { world: unknown } }> = NonNullable<
  Game["~types"]
>["world"];
export type PlayerOf<Game extends { readonly "~types"?: { player: unknown } }> = NonNullable<
  Game["~types"]
>["player"];

type Handler = (world: GameWorld<unknown>, ...rest: never[]) => unknown;

/** A command or a timer. */
interface Message {
  fields: z.ZodType;
  handle: Handler;
}

/** What a definition has gathered. */
export interface GameRules {
  readonly state: z.ZodType;
  readonly run: z.ZodType;
  readonly profile: z.ZodType | undefined;
  readonly sync:
    | ((sources: { state: unknown; run: unknown; profile: unknown }, playerId: string) => unknown)
    | undefined;
  readonly commands: Map<string, Message>;
  readonly timers: Map<string, Message>;
  readonly events: ReadonlyMap<string, z.ZodType>;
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

const HEARD = [
  ...Object.keys(PUBLIC_EVENTS).filter((name) => name !== CUSTOM_EVENT),
  "joined",
  "left",
  "second",
  "runStarted",
];

const gathered = new WeakMap<object, Omit<GameRules, "hash">>();

/**
 * Starts a game's own rules. `state`, `run` and `profile` each begin as what their schema makes of `{}`, so give each
 * field a default.
 *
 * @example
 * const game = defineGame({ state: z.object({ rung: z.int().default(0) }) });
 * game.command("bell.ring", z.object({}), (world) => world.tell("bell.rang", { times: ++world.state.rung }));
 * export default game;
 */
export function defineGame<
  State extends object = Empty,
  Run extends object = Empty,
  Profile extends object = Empty,
  Synced extends object = Empty,
  Commands extends Schemas = Record<never, never>,
  Events extends Schemas = Record<never, never>,
>(
  options: GameOptions<State, Run, Profile, Synced, Commands, Events> = {},
): GameDefinition<State, Run, Profile, Synced, Commands, Events> {
  const declared = checkedSchemas("commands", "A command's name", options.commands);
  const rules: Omit<GameRules, "hash"> = {
    state: checkedState("state", options.state ?? z.object({}), "world"),
    run: checkedState("run", options.run ?? z.object({}), "run"),
    profile: options.profile && checkedState("profile", options.profile, "profile"),
    sync: options.sync && (checkedHandler("sync", options.sync) as never),
    commands: new Map(),
    timers: new Map(),
    events: checkedSchemas("events", "An event's name", options.events),
    listeners: new Map(),
  };
  const definition = {
    command(name: string, fields: unknown, handle?: unknown): void {
      checkCustomName(name, "A command's name");
      const schema = declared.get(name);
      if (schema && typeof fields === "function") addMessage(rules.commands, "command", name, schema, fields);
      else addMessage(rules.commands, "command", name, fields, handle);
    },
    timer(name: string, fields: z.ZodType, handle: unknown): void {
      checkCustomName(name, "A timer's name");
      addMessage(rules.timers, "timer", name, fields, handle);
    },
    on(event: string, handle: unknown): void {
      if (!HEARD.includes(event))
        throw new TypeError(`There is no event ${show(event)} to listen to.${didYouMean(`${event}`, HEARD)}`);
      rules.listeners.set(event, [...(rules.listeners.get(event) ?? []), checkedHandler(event, handle)]);
    },
  };
  gathered.set(definition, rules);
  return definition as GameDefinition<State, Run, Profile, Synced, Commands, Events>;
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

function isSchema(value: unknown): value is z.ZodType {
  return typeof Object(value).safeParse === "function";
}

function checkedState(name: string, schema: z.ZodType, keeper: string): z.ZodType {
  if (!isSchema(schema)) throw new TypeError(`${name} must be a schema, such as z.object({}).`);
  try {
    parseAs(schema, {}, name);
  } catch (error) {
    throw new TypeError(
      `${(error as Error).message} A new ${keeper} starts from {}, so give it a .default().`,
    );
  }
  return schema;
}

function checkedSchemas(option: string, what: string, schemas: Schemas = {}): Map<string, z.ZodType> {
  for (const [name, schema] of Object.entries(schemas)) {
    checkCustomName(name, what);
    if (!isSchema(schema))
      throw new TypeError(`${show(name)} in ${option} must be a schema, such as z.object({}).`);
  }
  return new Map(Object.entries(schemas));
}

function addMessage(
  messages: Map<string, Message>,
  kind: "command" | "timer",
  name: string,
  fields: unknown,
  handle: unknown,
): void {
  if (messages.has(name)) throw new TypeError(`The ${kind} ${show(name)} is added twice.`);
  if (!isSchema(fields))
    throw new TypeError(`The ${kind} ${show(name)} needs a schema before its handler, such as z.object({}).`);
  if (kind === "command" && fields instanceof z.ZodObject && "type" in fields.shape)
    throw new TypeError(
      `The command ${show(name)} cannot have a field "type", which holds its name. Rename it.`,
    );
  messages.set(name, { fields, handle: checkedHandler(name, handle) });
}

function checkedHandler(name: string, handle: unknown): Handler {
  if (typeof handle !== "function") throw new TypeError(`${show(name)} needs a function to handle it.`);
  if (handle.constructor !== Function)
    throw new TypeError(`The handler of ${show(name)} runs inside one tick, so it cannot be async.`);
  return handle as Handler;
}
