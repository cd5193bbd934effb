// The one table of what leaves the host. It drives the writer; and the schema made from it, which a
// binary client gets in its welcome, drives the reader. What is not listed here is on no wire.

import { shownEnergy } from "../sim/combat/energy.ts";
import { type Area, type AreaObject, objectsOf } from "../sim/core/area.ts";
import {
  abilityOf,
  isCasting,
  isCharging,
  NPC_PHASES,
  PLAYER_STATES,
  playerStateOf,
  readyTickOf,
} from "../sim/core/caster.ts";
import { FOLLOWER_ORDERS, STANCES } from "../sim/core/client-control.ts";
import { type Ability, CROWD_CONTROLS } from "../sim/core/definitions/ability.ts";
import { hasAbilities, isBuiltIn } from "../sim/core/definitions/class.ts";
import type { Definitions } from "../sim/core/definitions/index.ts";
import { masterOf } from "../sim/core/entities.ts";
import type { ActiveEffect, Entity, Npc, Player } from "../sim/core/entity.ts";
import type { EventField, EventName } from "../sim/core/events.ts";
import { findDoor } from "../sim/core/places.ts";
import { add, itemAt, type Pool } from "../sim/core/pool.ts";
import { distanceFlown, type Projectile } from "../sim/core/projectile.ts";
import { isDropped } from "../sim/core/snapshot/area-format.ts";
import { crowdControlOn, moveSpeedOf } from "../sim/core/status.ts";
import type { World } from "../sim/core/world.ts";
import { point, pointAlong } from "../sim/math/vector.ts";
import { petReadyTick } from "../sim/modules/pets/bond.ts";
import { LAND_STATUSES } from "../sim/modules/tide/clock.ts";
import { HOME, landName } from "../sim/modules/tide/definitions.ts";
import { findDocking } from "../sim/modules/tide/dockings.ts";
import { dockOf, type Land, landsOf } from "../sim/modules/tide/lands.ts";
import { CUSTOM_EVENT } from "../sim/script/custom-event.ts";
import { fieldsOf, PUBLIC_EVENTS } from "../sim/script/events.ts";
import type { Schema, TableSpec } from "./replica.ts";
import { type FieldSpec, type Raw, toSteps } from "./values.ts";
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
import { type GroupSet, groupsIn, groupsNear, type Viewers } from "./visibility.ts";

export interface Field<Source> extends FieldSpec {
  /** `sent` is what the field holds so far. */
  read(source: Source, world: World, sent: unknown): unknown;
}

export interface Table<Source = unknown> extends TableSpec {
  fields: Field<Source>[];
  /** Adds what its rows are read from. */
  list(world: World, sources: Pool<Source>): void;
  /** What tells a row from the others, from one tick to the next. */
  key(source: Source): number | string;
  /** Which groups see a row, given those that `saw` it. Without this, all do. */
  seenBy?(source: Source, viewers: Viewers, saw: GroupSet, world: World): GroupSet;
  /** A number that changes whenever any row does. While it has not, the table is not read. */
  version?(world: World): number;
  /** Whether a row is sure to be as it was after that tick, and so need not be read. */
  isStill?(source: Source, sinceTick: number): boolean;
}

/** A column for each field of the view, so that a field without one does not compile. */
type Columns<Source, Row> = Record<keyof Row, Omit<Field<Source>, "name">>;

function column<Source, Kind extends keyof Raw>(
  kind: Kind,
  read: (source: Source, world: World, sent: unknown) => Raw[Kind],
  choices?: readonly string[],
): Omit<Field<Source>, "name"> {
  return { kind, read, choices };
}

function named<Source>(columns: Record<string, Omit<Field<Source>, "name">>): Field<Source>[] {
  return Object.entries(columns).map(([name, { kind, read, choices, presets }]) => ({
    name,
    kind,
    read,
    choices,
    presets,
  }));
}

/** The sim replaces a body's list when it changes, so each list is converted, and sent, once. */
const shownEffects = new WeakMap<readonly ActiveEffect[], BodyView["effects"]>();
const NONE: readonly never[] = [];

function showEffects({ effects }: Entity): BodyView["effects"] {
  if (effects.length === 0) return NONE;
  const shown = shownEffects.get(effects) ?? effects.map(({ id, endsTick }) => ({ id, endsTick }));
  shownEffects.set(effects, shown);
  return shown;
}

/** The three that change on most ticks come first. */
const BODY = {
  x: column("units", (body: Entity) => toSteps(body.x)),
  y: column("units", (body: Entity) => toSteps(body.y)),
  facing: column("direction", (body: Entity) => body.facing),
  id: column("actor", (body: Entity) => body.id),
  dock: column("dock", dockOf),
  effects: column("json", showEffects),
};

const PLAYER: Omit<Columns<Player, PlayerView>, keyof Affiliation | keyof Casting> = {
  ...BODY,
  state: column("enum", (player) => playerStateOf(player), PLAYER_STATES),
  hp: column("int", (player) => player.hp),
  epoch: column("int", (player) => player.client.epoch),
  name: column("json", (player) => player.client.name),
  connected: column("flag", (player) => player.client.presence === "present"),
  bleedOutEndsTick: column("int", (player) => player.client.bleedOutEndsTick),
  reviver: column("actor", (player) => player.client.reviver),
  reviveEndsTick: column("int", (player) => player.client.reviveEndsTick),
  weapon: column("json", (player) => player.client.kit.weapon?.item ?? null),
  armor: column("json", (player) => player.client.kit.armor?.item ?? null),
  hold: column("enum", (player, world) => crowdControlOn(world, player), CROWD_CONTROLS),
  petReadyTick: column("int", (player, world) => petReadyTick(world, player)),
  maxHp: column("int", (player) => player.maxHp),
  moveSpeed: column("json", (player, world) => moveSpeedOf(world, player)),
};

function areaNames({ areas }: Definitions): string[] {
  return areas.map((area, index) => area?.name ?? (index === 0 ? "home" : landName(index + HOME)));
}

type Affiliation = Pick<BodyView, "area" | "team">;

function affiliation(rules: Definitions): Columns<Entity, Affiliation> {
  return {
    area: column("enum", (body) => body.area.name, areaNames(rules)),
    team: column("json", (body) => body.team),
  };
}

type Casting = Pick<
  PlayerView,
  "class" | "granted" | "energy" | "ability" | "charging" | "cooldowns" | "freeTick" | "serial"
>;

function casting(rules: Definitions): Columns<Player, Casting> {
  const isKept = ({ client }: Player): boolean => hasAbilities(client.class.id, client.granted);
  return {
    class: column("json", ({ client }) => client.class.id),
    granted: column("json", ({ client }) => (client.granted.length > 0 ? client.granted : NONE)),
    energy: column("int", ({ client }) => shownEnergy(client)),
    ability: column(
      "enum",
      (player) => (isCasting(player) && !isBuiltIn(abilityOf(player)) ? abilityOf(player).id : null),
      [...rules.playerAbilities.keys()],
    ),
    charging: column("flag", (player) => isCharging(player)),
    cooldowns: column("json", (player, { tick }, sent) =>
      isKept(player) ? showCooldowns(player, tick, (sent ?? NONE) as PlayerView["cooldowns"]) : NONE,
    ),
    freeTick: column("int", (player) => (isKept(player) ? player.freeTick : 0)),
    serial: column("int", ({ client }) => client.serial),
  };
}

/** The same list until a cooldown begins or is cut short. Clients time automatic abilities by `abilityCast`. */
function showCooldowns(player: Player, tick: number, sent: PlayerView["cooldowns"]): PlayerView["cooldowns"] {
  let unmatched = 0;
  for (const entry of sent) if (entry[1] > tick) unmatched++;
  for (const ability of player.client.loadout) {
    if (!isCoolingDown(player, ability, tick)) continue;
    if (!lists(sent, ability.id, readyTickOf(player, ability))) return listCooldowns(player, tick);
    unmatched--;
  }
  return unmatched === 0 ? sent : listCooldowns(player, tick);
}

function lists(cooldowns: PlayerView["cooldowns"], id: string, readyTick: number): boolean {
  for (const entry of cooldowns) if (entry[0] === id) return entry[1] === readyTick;
  return false;
}

function listCooldowns(player: Player, tick: number): PlayerView["cooldowns"] {
  return player.client.loadout
    .filter((ability) => isCoolingDown(player, ability, tick))
    .map((ability) => [ability.id, readyTickOf(player, ability)]);
}

function isCoolingDown(player: Player, ability: Ability, tick: number): boolean {
  return !ability.auto && ability.cooldownTicks > 0 && readyTickOf(player, ability) > tick;
}

/** In thousandths, of which the living have one at least and the wounded lack one at least. */
function shownHealth({ type, hp, maxHp }: Npc): number | null {
  if (!type.showHealth) return null;
  return hp === 0 || hp === maxHp
    ? hp / maxHp
    : Math.min(999, Math.max(1, Math.round((1000 * hp) / maxHp))) / 1000;
}

function enemyColumns(rules: Definitions): Columns<Npc, EnemyView> {
  const { npcTypes } = rules;
  const types = [...npcTypes.keys()];
  const attacks = [...new Set([...npcTypes.values()].flatMap((type) => type.abilities.map(({ id }) => id)))];
  return {
    ...BODY,
    phase: column("enum", (enemy) => enemy.phase, NPC_PHASES),
    phaseStartedTick: column("int", (enemy) => enemy.phaseStartedTick),
    phaseEndsTick: column("int", (enemy) => enemy.phaseEndsTick),
    attack: column("enum", (enemy) => (isCasting(enemy) ? abilityOf(enemy).id : null), attacks),
    aim: column("point", ({ cast }) => (cast.locked ? cast.to : null)),
    chainTelegraph: column("flag", ({ cast }) => cast.chainTelegraph),
    chainAim: column("point", ({ cast }) => (cast.chainLocked ? cast.chainTo : null)),
    type: column("enum", (enemy) => enemy.type.id, types),
    bossPhase: column("json", ({ blackboard, type }) =>
      blackboard?.bossPhaseEntered ? type.brains[0]?.boss?.phases[blackboard.bossPhase]?.id : null,
    ),
    ...affiliation(rules),
    health: column("json", shownHealth),
  };
}

function petColumns(rules: Definitions): Columns<Npc, PetView> {
  return {
    ...enemyColumns(rules),
    owner: column("actor", (pet) => pet.ai.master),
    stance: column("enum", (pet, world) => masterOf(world, pet).client.stance, STANCES),
    order: column("enum", (pet, world) => masterOf(world, pet).client.order, FOLLOWER_ORDERS),
  };
}

interface ShownObject {
  area: Area;
  object: AreaObject<ObjectView["kind"]>;
}

function shownObjects(area: Area): ShownObject[] {
  const fixed = (["door", "portal", "prop"] as const).flatMap((kind): ShownObject["object"][] =>
    objectsOf(area, kind),
  );
  return [...fixed, ...area.pickups].map((object) => ({ area, object }));
}

function objectColumns(rules: Definitions): Columns<ShownObject, ObjectView> {
  return {
    id: column("json", ({ object }) => object.id),
    kind: column("enum", ({ object }) => object.kind, ["door", "portal", "pickup", "prop"]),
    area: column("enum", ({ area }) => area.name, areaNames(rules)),
    x: column("units", ({ object }) => toSteps(object.x)),
    y: column("units", ({ object }) => toSteps(object.y)),
    rect: column("json", ({ object }) => object.rect),
    open: column("json", ({ area, object }) =>
      object.kind === "door" ? findDoor(area, object.id)?.open : null,
    ),
    item: column("json", ({ object }) => (object.kind === "pickup" ? object.item : null)),
    count: column("json", ({ object }) => (object.kind === "pickup" ? object.count : null)),
  };
}

const LAND: Columns<Land, LandView> = {
  dock: column("int", (land) => land.dock),
  template: column("json", (land) => land.template),
  cycle: column("int", (land) => land.cycle),
  status: column("enum", (land) => land.status, LAND_STATUSES),
  variation: column("json", (land) => land.variation),
  opensAt: column("json", (land) => land.opensAt),
  closesAt: column("json", (land) => land.closesAt),
  goneAt: column("json", (land) => land.goneAt),
  harvested: column("json", (land, world) => findDocking(world.record, land)?.harvested ?? NONE),
};

const REGISTRIES: Columns<
  World,
  Omit<View, "tick" | "players" | "enemies" | "pets" | "objects" | "projectiles" | "lands">
> = {
  knownLands: column("json", (world) => world.record.knownLands),
  knownRecipes: column("json", (world) => world.record.knownRecipes),
};

type Preset = Pick<ProjectileView, "ability" | "speed" | "radius" | "range">;

const flownTo = point();

function projectileTable(rules: Definitions): Table<Projectile> {
  const abilities = [rules.player, ...rules.npcTypes.values()]
    .flatMap((type) => type.abilities)
    .filter(({ shape }) => shape === "projectile");
  const places = new Map(abilities.map((ability, place) => [ability, place]));
  const presets = abilities.map(
    ({ id, speed, radius, range }): Preset => ({ ability: id, speed, radius, range }),
  );
  const columns: Columns<Projectile, Omit<ProjectileView, keyof Preset | "x" | "y"> & { preset: number }> = {
    id: column("shot", ({ id }) => id),
    firedTick: column("int", ({ firedTick }) => firedTick),
    fromX: column("units", ({ from }) => toSteps(from.x)),
    fromY: column("units", ({ from }) => toSteps(from.y)),
    facing: column("bearing", ({ direction }) => direction),
    owner: column("actor", ({ owner }) => owner),
    preset: { kind: "preset", presets, read: ({ ability }) => places.get(ability) },
    hostile: column("flag", ({ hostile }) => hostile),
    serial: column("int", ({ serial }) => serial),
    area: column("enum", ({ area }) => area.name, areaNames(rules)),
  };
  return {
    name: "projectiles",
    hotFields: 6,
    immutable: true,
    fields: named(columns),
    list({ projectiles }, sources) {
      for (let i = 0; i < projectiles.count; i++) add(sources, itemAt(projectiles, i));
    },
    key: ({ id }) => id,
    seenBy({ area, from, direction, ability, firedTick }, viewers, saw, { tick }) {
      pointAlong(flownTo, from, direction, distanceFlown(ability, tick - firedTick));
      return groupsNear(viewers, area, flownTo, saw);
    },
    isStill: () => true,
  };
}

export function tablesFor(rules: Definitions): Table[] {
  const players: Table<Player> = {
    name: "players",
    hotFields: 3,
    fields: named<Player>({ ...PLAYER, ...affiliation(rules), ...casting(rules) }),
    list(world, sources) {
      for (const player of world.players) if (player.client.presence !== "absent") add(sources, player);
    },
    key: (player) => player.id,
  };
  const enemies: Table<Npc> = {
    name: "enemies",
    hotFields: 3,
    fields: named(enemyColumns(rules)),
    list(world, sources) {
      for (const enemy of world.enemies) add(sources, enemy);
    },
    key: (enemy) => enemy.id,
    seenBy: (enemy, viewers, saw) =>
      enemy.type.alwaysVisible ? viewers.all : groupsNear(viewers, enemy.area, enemy, saw),
    isStill: ({ area }, sinceTick) => !area.awake && area.stirredTick < sinceTick,
  };
  const pets: Table<Npc> = {
    name: "pets",
    hotFields: 3,
    fields: named(petColumns(rules)),
    list(world, sources) {
      for (const pet of world.followers) add(sources, pet);
    },
    key: (pet) => pet.id,
  };
  const lands: Table<Land> = {
    name: "lands",
    hotFields: 0,
    fields: named(LAND),
    list(world, sources) {
      for (const land of landsOf(world)) if (land) add(sources, land);
    },
    key: (land) => land.dock,
  };
  const registries: Table<World> = {
    name: null,
    hotFields: 0,
    fields: named(REGISTRIES),
    list: (world, sources) => add(sources, world),
    key: () => 0,
  };
  const objects: Table<ShownObject> = {
    name: "objects",
    hotFields: 0,
    fields: named(objectColumns(rules)),
    list(world, sources) {
      for (const area of world.areas) if (area) for (const shown of shownObjects(area)) add(sources, shown);
    },
    key: ({ object }) => object.id,
    // A client needs every door and portal of its area, to find its way.
    seenBy: ({ area, object }, viewers, saw) =>
      object.kind === "pickup" ? groupsNear(viewers, area, object, saw) : groupsIn(viewers, area),
    version: (world) => world.objectChanges,
    // It never changes, and its id is never used again.
    isStill: ({ object }) => isDropped(object),
  };
  return [players, enemies, pets, lands, registries, objects, projectileTable(rules)];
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

export function schemaOf(tables: readonly Table[], rules: Definitions): Schema {
  return {
    tables: tables.map(({ name, hotFields, immutable, fields }) => ({
      name,
      hotFields,
      immutable,
      fields: fields.map(({ name, kind, choices, presets }) => ({ name, kind, choices, presets })),
    })),
    events: EVENT_NAMES.map((name) => ({
      name,
      fields: fieldsOf(name).map(([field, kind]) => eventField(field, kind, rules)),
    })),
  };
}

function eventField(name: string, kind: EventField, rules: Definitions): FieldSpec {
  if (kind === "ability") return { name, kind: "enum", choices: [...rules.playerAbilities.keys()] };
  if (typeof kind !== "string") return { name, kind: "enum", choices: kind };
  return { name, kind: kind === "text" || kind === "optionalText" || kind === "refusal" ? "json" : kind };
}
