// Every field that leaves the host, in the order of the wire. What is not listed here is on no wire. A binary client
// gets this in its welcome, and reads frames by it. tables.ts says where each value comes from.

import { NPC_PHASES, PLAYER_STATES } from "../sim/core/caster.ts";
import { FOLLOWER_ORDERS, STANCES } from "../sim/core/client-control.ts";
import { type Ability, CROWD_CONTROLS } from "../sim/core/definitions/ability.ts";
import type { Definitions } from "../sim/core/definitions/index.ts";
import type { EventField, EventName } from "../sim/core/events.ts";
import { LAND_STATUSES } from "../sim/modules/tide/clock.ts";
import { HOME, landName } from "../sim/modules/tide/definitions.ts";
import { CUSTOM_EVENT } from "../sim/script/custom-event.ts";
import { fieldsOf, PUBLIC_EVENTS } from "../sim/script/events.ts";
import type { Schema } from "./replica.ts";
import type { FieldKind, FieldSpec } from "./values.ts";
import type {
  BodyView,
  EnemyView,
  LandView,
  ObjectView,
  PetView,
  PlayerView,
  ProjectileView,
  View,
} from "./view.ts";

/** A list of strings is an enum, and a function gives one that depends on the content. */
type Column = FieldKind | readonly string[] | ((rules: Definitions) => readonly string[]);

/** One for each field of the view, so that a field without one does not compile. */
type Columns<Row> = Record<keyof Row, Column>;

const areaNames = ({ areas }: Definitions): string[] =>
  areas.map((area, index) => area?.name ?? (index === 0 ? "home" : landName(index + HOME)));

/** The three that change on most ticks come first. */
const BODY: Omit<Columns<BodyView>, "area" | "team"> = {
  x: "units",
  y: "units",
  facing: "direction",
  id: "actor",
  dock: "dock",
  effects: "json",
};

const PLAYER: Columns<PlayerView> = {
  ...BODY,
  state: PLAYER_STATES,
  hp: "int",
  epoch: "int",
  name: "json",
  connected: "flag",
  bleedOutEndsTick: "int",
  reviver: "actor",
  reviveEndsTick: "int",
  weapon: "json",
  armor: "json",
  hold: CROWD_CONTROLS,
  petReadyTick: "int",
  maxHp: "int",
  moveSpeed: "json",
  area: areaNames,
  team: "json",
  class: "json",
  granted: "json",
  energy: "int",
  ability: ({ playerAbilities }) => [...playerAbilities.keys()],
  charging: "flag",
  cooldowns: "json",
  freeTick: "int",
  serial: "int",
};

const ENEMY: Columns<EnemyView> = {
  ...BODY,
  phase: NPC_PHASES,
  phaseStartedTick: "int",
  phaseEndsTick: "int",
  attack: ({ npcTypes }) => [
    ...new Set([...npcTypes.values()].flatMap((type) => type.abilities.map(({ id }) => id))),
  ],
  aim: "point",
  chainTelegraph: "flag",
  chainAim: "point",
  type: ({ npcTypes }) => [...npcTypes.keys()],
  bossPhase: "json",
  area: areaNames,
  team: "json",
  health: "json",
};

const PET: Columns<PetView> = { ...ENEMY, owner: "actor", stance: STANCES, order: FOLLOWER_ORDERS };

const LAND: Columns<LandView> = {
  dock: "int",
  template: "json",
  cycle: "int",
  status: LAND_STATUSES,
  variation: "json",
  opensAt: "json",
  closesAt: "json",
  goneAt: "json",
  harvested: "json",
};

const REGISTRIES: Columns<Omit<View, "tick" | NamedTable>> = { knownLands: "json", knownRecipes: "json" };

const OBJECT: Columns<ObjectView> = {
  id: "json",
  kind: ["door", "portal", "pickup", "prop"],
  area: areaNames,
  x: "units",
  y: "units",
  rect: "json",
  open: "json",
  item: "json",
  count: "json",
};

type Preset = Pick<ProjectileView, "ability" | "speed" | "radius" | "range">;

const PROJECTILE: Columns<Omit<ProjectileView, keyof Preset | "x" | "y"> & { preset: Preset }> = {
  id: "shot",
  firedTick: "int",
  fromX: "units",
  fromY: "units",
  facing: "bearing",
  owner: "actor",
  preset: "preset",
  hostile: "flag",
  serial: "int",
  area: areaNames,
};

const TABLES = {
  players: { columns: PLAYER, hotFields: 3 },
  enemies: { columns: ENEMY, hotFields: 3 },
  pets: { columns: PET, hotFields: 3 },
  lands: { columns: LAND, hotFields: 0 },
  registries: { columns: REGISTRIES, hotFields: 0 },
  objects: { columns: OBJECT, hotFields: 0 },
  projectiles: { columns: PROJECTILE, hotFields: 6, immutable: true },
};

type NamedTable = "players" | "enemies" | "pets" | "lands" | "objects" | "projectiles";
export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** Where each field of a table is in its rows. */
export function placesIn<Name extends TableName>(
  table: Name,
): Readonly<Record<keyof (typeof TABLES)[Name]["columns"], number>> {
  const places = Object.keys(TABLES[table].columns).map((name, place) => [name, place]);
  return Object.fromEntries(places);
}

/** A projectile's `preset` is its ability's place here. */
export function projectileAbilities({ player, npcTypes }: Definitions): Ability[] {
  return [player, ...npcTypes.values()]
    .flatMap((type) => type.abilities)
    .filter(({ shape }) => shape === "projectile");
}

/** An event's place in the schema is its number in a frame, so a new event goes after these. */
const RELEASED_EVENTS: readonly EventName[] = [
  "swingLanded",
  "damageAbsorbed",
  "playerState",
  "shoved",
  "reviveStarted",
  "reviveCancelled",
  "revived",
  "respawned",
  "enemyPhase",
  "landArriving",
  "landDocked",
  "landClosed",
  "landGone",
  "deposited",
  "harvested",
  "crafted",
  "landKnown",
  "recipeKnown",
  "healed",
  "effectApplied",
  "dispelled",
  "interrupted",
  "taunted",
  "summoned",
  "enemyRevived",
  "bossPhase",
  "petChanged",
  CUSTOM_EVENT,
];
const EVENT_NAMES = [...new Set([...RELEASED_EVENTS, ...(Object.keys(PUBLIC_EVENTS) as EventName[])])];

export function schemaOf(rules: Definitions): Schema {
  return {
    tables: Object.entries(TABLES).map(([name, { columns, ...layout }]) => ({
      name: name === "registries" ? null : name,
      ...layout,
      fields: Object.entries<Column>(columns).map(([field, column]) => rowField(field, column, rules)),
    })),
    events: EVENT_NAMES.map((name) => ({
      name,
      fields: fieldsOf(name).map(([field, kind]) => eventField(field, kind, rules)),
    })),
  };
}

function rowField(name: string, column: Column, rules: Definitions): FieldSpec {
  if (typeof column !== "string")
    return { name, kind: "enum", choices: typeof column === "function" ? column(rules) : column };
  if (column !== "preset") return { name, kind: column };
  const presets = projectileAbilities(rules).map(
    ({ id, speed, radius, range }): Preset => ({ ability: id, speed, radius, range }),
  );
  return { name, kind: column, presets };
}

function eventField(name: string, kind: EventField, rules: Definitions): FieldSpec {
  if (kind === "ability") return { name, kind: "enum", choices: [...rules.playerAbilities.keys()] };
  if (typeof kind !== "string") return { name, kind: "enum", choices: kind };
  return { name, kind: kind === "text" || kind === "optionalText" || kind === "refusal" ? "json" : kind };
}
