import { PLAYER_STATES } from "./combat/verbs.ts";
import { ENEMY_MODES, ENEMY_PHASES } from "./enemy.ts";
import type { ActorId } from "./ids.ts";
import { add, newPool, type Pool } from "./pool.ts";

const CANCEL_REASONS = [
  "reviverDamaged",
  "reviverDashed",
  "released",
  "outOfReach",
  "disconnected",
  "bledOut",
  "carriedHome",
  "interrupted",
] as const;
export type CancelReason = (typeof CANCEL_REASONS)[number];

const REFUSALS = [
  "bagFull",
  "notAtHome",
  "unknownRecipe",
  "recipeLocked",
  "missingInputs",
  "emptySlot",
  "notGear",
  "unknownPet",
  "petNotReady",
  "noPet",
  "noSuchTarget",
] as const;
export type Refusal = (typeof REFUSALS)[number];

const PET_CHANGES = ["summoned", "dismissed", "died", "teleported"] as const;
export type PetChange = (typeof PET_CHANGES)[number];

const PATH_RESULTS = ["complete", "partial", "failed", "throttled"] as const;
export type PathResult = (typeof PATH_RESULTS)[number];

const DEED = { source: "actor", subject: "actor" } as const;
const LAND = { dock: "int", template: "text", cycle: "int" } as const;

/** Carries any event of a game's own. Whoever shows it gives it the name and the fields that it holds. */
export const OWN_EVENT = ".";

/** What every player is told. This table gives the events their types, their names and their encoding. */
export const PUBLIC_EVENTS = {
  swingLanded: { attacker: "actor", victim: "actor", damage: "int", staggerFired: "flag", lethal: "flag" },
  damageAbsorbed: { attacker: "actor", victim: "actor", damage: "int", downed: "flag", dead: "flag" },
  playerState: { player: "actor", state: PLAYER_STATES },
  shoved: { player: "actor", x: "units", y: "units", ticks: "int" },
  reviveStarted: { player: "actor", reviver: "actor" },
  reviveCancelled: { player: "actor", reason: CANCEL_REASONS },
  revived: { player: "actor", hp: "int" },
  respawned: { player: "actor", hp: "int" },
  enemyPhase: { enemy: "actor", phase: ENEMY_PHASES },
  landArriving: LAND,
  landDocked: LAND,
  landClosed: LAND,
  landGone: LAND,
  deposited: { player: "actor" },
  harvested: { player: "actor", dock: "int", node: "text", item: "text", count: "int" },
  crafted: { player: "actor", recipe: "text" },
  landKnown: { template: "text" },
  recipeKnown: { recipe: "text" },
  healed: { ...DEED, amount: "int" },
  effectApplied: { ...DEED, effect: "text" },
  dispelled: { ...DEED, effect: "text" },
  interrupted: DEED,
  taunted: DEED,
  summoned: DEED,
  enemyRevived: DEED,
  bossPhase: { enemy: "actor", phase: "text" },
  petChanged: { player: "actor", change: PET_CHANGES },
  [OWN_EVENT]: { name: "text", fields: "json" },
} as const;

/** What only the session and scenarios see. */
const HOST_EVENTS = {
  enemyMode: { enemy: "actor", mode: ENEMY_MODES, target: "actor" },
  castStarted: { enemy: "actor", ability: "text", target: "actor" },
  pathResult: { enemy: "actor", result: PATH_RESULTS, length: "units" },
  enemyStuck: { enemy: "actor", recovery: ["repath", "warp"] },
  kitChanged: { player: "actor", sameItems: "flag" },
  refused: { player: "actor", reason: REFUSALS },
  gameRan: {},
  gameRefused: { player: "actor", code: "text", message: "text" },
  gameFailed: { handler: "text", player: "actor", cause: "text" },
} as const;

export const EVENTS = { ...PUBLIC_EVENTS, ...HOST_EVENTS };

/** A list of strings is an enum. */
export type EventField = "actor" | "int" | "units" | "flag" | "text" | "json" | readonly string[];
export type EventName = keyof typeof EVENTS;
export type PublicEventName = Exclude<keyof typeof PUBLIC_EVENTS, typeof OWN_EVENT>;

/** An event's record. `Actor` is how it names actors: by number here, by string outside the host. */
export type EventOf<Name extends EventName, Actor = ActorId> = Name extends EventName
  ? { event: Name } & {
      -readonly [Field in keyof (typeof EVENTS)[Name]]: ValueOf<(typeof EVENTS)[Name][Field], Actor>;
    }
  : never;

type ValueOf<Field, Actor> = Field extends readonly (infer Choice)[]
  ? Choice
  : Field extends keyof Values<Actor>
    ? Values<Actor>[Field]
    : never;

type Values<Actor> = { actor: Actor; int: number; units: number; flag: boolean; text: string; json: object };

export type SimEvent = EventOf<EventName>;

/** One tick's events, in order. The next tick reuses the records, so read them before it runs. */
export interface Events extends Pool<SimEvent> {
  readonly spare: Map<EventName, Pool<SimEvent>>;
}

export function newEvents(): Events {
  return { ...newPool(), spare: new Map(Object.keys(EVENTS).map((name) => [name as EventName, newPool()])) };
}

export function clearEvents(events: Events): void {
  for (let i = 0; i < events.count; i++) sparesOf(events, (events.items[i] as SimEvent).event).count = 0;
  events.count = 0;
}

/** Adds an event, and returns its record for the caller to fill in. */
export function emit<Name extends EventName>(events: Events, name: Name): EventOf<Name> {
  const spare = sparesOf(events, name);
  if (spare.count === spare.items.length) spare.items.push({ event: name } as SimEvent);
  const record = spare.items[spare.count++] as SimEvent;
  add(events, record);
  return record as EventOf<Name>;
}

function sparesOf(events: Events, name: EventName): Pool<SimEvent> {
  return events.spare.get(name) as Pool<SimEvent>;
}

export function fieldsOf(name: EventName): [string, EventField][] {
  return Object.entries(EVENTS[name]);
}
