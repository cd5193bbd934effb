// The one table of what leaves the host. It drives the writer; and the schema made from it, which a
// binary client gets in its welcome, drives the reader. What is not listed here is on no wire.

import type { Rules } from "../content/rules.ts";
import { type ActiveEffect, HOLDS, holdOn } from "../sim/abilities/effects.ts";
import { ownerOf } from "../sim/ai/tactical/pet.ts";
import { PLAYER_STATES } from "../sim/combat/verbs.ts";
import { ENEMY_PHASES, type Enemy, isAttacking } from "../sim/enemy.ts";
import { type EventField, type EventName, fieldsOf, PUBLIC_EVENTS } from "../sim/events.ts";
import { PET_ORDERS, STANCES } from "../sim/pets/bond.ts";
import type { Player } from "../sim/player.ts";
import { findDocking } from "../sim/record.ts";
import { LAND_STATUSES } from "../sim/tide/tide.ts";
import { attackOf, type Land, typeOf, type World } from "../sim/world.ts";
import type { Schema, TableSpec } from "./replica.ts";
import type { FieldSpec, Raw } from "./values.ts";
import type { BodyView, EnemyView, LandView, PetView, PlayerView, View } from "./view.ts";

export interface Field<Source> extends FieldSpec {
  read(source: Source, world: World): unknown;
}

export interface Table<Source = unknown> extends TableSpec {
  fields: Field<Source>[];
  sources(world: World): readonly Source[];
  /** What tells a row from the others, from one tick to the next. */
  key(source: Source): number;
}

/** A column for each field of the view, so that a field without one does not compile. */
type Columns<Source, Row> = Record<keyof Row, Omit<Field<Source>, "name">>;

function column<Source, Kind extends keyof Raw>(
  kind: Kind,
  read: (source: Source, world: World) => Raw[Kind],
  choices?: readonly string[],
): Omit<Field<Source>, "name"> {
  return { kind, read, choices };
}

function named<Source>(columns: Record<string, Omit<Field<Source>, "name">>): Field<Source>[] {
  return Object.entries(columns).map(([name, { kind, read, choices }]) => ({ name, kind, read, choices }));
}

/** The sim replaces a body's list when it changes, so each list is converted, and sent, once. */
const shownEffects = new WeakMap<readonly ActiveEffect[], BodyView["effects"]>();
const NO_EFFECTS: BodyView["effects"] = [];

function showEffects({ effects }: Player | Enemy): BodyView["effects"] {
  if (effects.length === 0) return NO_EFFECTS;
  const shown = shownEffects.get(effects) ?? effects.map(({ id, endsTick }) => ({ id, endsTick }));
  shownEffects.set(effects, shown);
  return shown;
}

/** The three that change on most ticks come first. */
const BODY = {
  x: column("units", (body: Player | Enemy) => body.x),
  y: column("units", (body: Player | Enemy) => body.y),
  facing: column("direction", (body: Player | Enemy) => body.facing),
  id: column("actor", (body: Player | Enemy) => body.id),
  dock: column("dock", (body: Player | Enemy) => body.dock),
  effects: column("json", showEffects),
};

const PLAYER: Columns<Player, PlayerView> = {
  ...BODY,
  state: column("enum", (player) => player.state, PLAYER_STATES),
  hp: column("int", (player) => player.hp),
  epoch: column("int", (player) => player.epoch),
  name: column("json", (player) => player.name),
  connected: column("flag", (player) => player.presence === "present"),
  bleedOutEndsTick: column("int", (player) => player.bleedOutEndsTick),
  reviver: column("actor", (player) => player.reviver),
  reviveEndsTick: column("int", (player) => player.reviveEndsTick),
  weapon: column("json", (player) => player.kit.weapon?.item ?? null),
  armor: column("json", (player) => player.kit.armor?.item ?? null),
  hold: column("enum", (player, world) => holdOn(world, player), HOLDS),
  petReadyTick: column("int", (player) => player.pet.readyTick),
};

function enemyColumns({ enemyTypes }: Rules): Columns<Enemy, EnemyView> {
  const types = enemyTypes.map((type) => type.id);
  const attacks = [...new Set(enemyTypes.flatMap((type) => type.attacks.map((attack) => attack.id)))];
  return {
    ...BODY,
    phase: column("enum", (enemy) => enemy.phase, ENEMY_PHASES),
    phaseStartedTick: column("int", (enemy) => enemy.phaseStartedTick),
    phaseEndsTick: column("int", (enemy) => enemy.phaseEndsTick),
    attack: column(
      "enum",
      (enemy, world) => (isAttacking(enemy) ? attackOf(world, enemy).id : null),
      attacks,
    ),
    aim: column("point", ({ blow }) => (blow.locked ? blow.to : null)),
    chainTelegraph: column("flag", ({ blow }) => blow.chainTelegraph),
    chainAim: column("point", ({ blow }) => (blow.chainLocked ? blow.chainTo : null)),
    type: column("enum", (enemy, world) => typeOf(world, enemy).id, types),
    bossPhase: column("json", (enemy, world) =>
      enemy.mind?.phaseEntered ? typeOf(world, enemy).brains[0]?.boss?.phases[enemy.mind.phase]?.id : null,
    ),
  };
}

function petColumns(rules: Rules): Columns<Enemy, PetView> {
  return {
    ...enemyColumns(rules),
    owner: column("actor", (pet) => pet.owner),
    stance: column("enum", (pet, world) => ownerOf(world, pet).pet.stance, STANCES),
    order: column("enum", (pet, world) => ownerOf(world, pet).pet.order, PET_ORDERS),
  };
}

const UNTOUCHED: readonly number[] = [];

const LAND: Columns<Land, LandView> = {
  dock: column("int", (land) => land.dock),
  template: column("json", (land) => land.template),
  cycle: column("int", (land) => land.cycle),
  status: column("enum", (land) => land.status, LAND_STATUSES),
  variation: column("json", (land) => land.variation),
  opensAt: column("json", (land) => land.opensAt),
  closesAt: column("json", (land) => land.closesAt),
  goneAt: column("json", (land) => land.goneAt),
  harvested: column("json", (land, world) => findDocking(world.record, land)?.harvested ?? UNTOUCHED),
};

const REGISTRIES: Columns<World, Omit<View, "tick" | "players" | "enemies" | "pets" | "lands">> = {
  knownLands: column("json", (world) => world.record.knownLands),
  knownRecipes: column("json", (world) => world.record.knownRecipes),
};

export function tablesFor(rules: Rules): Table[] {
  const players: Table<Player> = {
    name: "players",
    hotFields: 3,
    fields: named(PLAYER),
    sources: (world) => world.players.filter((player) => player.presence !== "absent"),
    key: (player) => player.id,
  };
  const enemies: Table<Enemy> = {
    name: "enemies",
    hotFields: 3,
    fields: named(enemyColumns(rules)),
    sources: (world) => world.enemies,
    key: (enemy) => enemy.id,
  };
  const pets: Table<Enemy> = {
    ...enemies,
    name: "pets",
    fields: named(petColumns(rules)),
    sources: (world) => world.pets,
  };
  const lands: Table<Land> = {
    name: "lands",
    hotFields: 0,
    fields: named(LAND),
    sources: (world) => world.lands.filter((land) => land !== null),
    key: (land) => land.dock,
  };
  const registries: Table<World> = {
    name: null,
    hotFields: 0,
    fields: named(REGISTRIES),
    sources: (world) => [world],
    key: () => 0,
  };
  return [players, enemies, pets, lands, registries];
}

export function schemaOf(tables: readonly Table[]): Schema {
  return {
    tables: tables.map(({ name, hotFields, fields }) => ({
      name,
      hotFields,
      fields: fields.map(({ name, kind, choices }) => ({ name, kind, choices })),
    })),
    events: (Object.keys(PUBLIC_EVENTS) as EventName[]).map((name) => ({
      name,
      fields: fieldsOf(name).map(([field, kind]) => eventField(field, kind)),
    })),
  };
}

function eventField(name: string, kind: EventField): FieldSpec {
  if (typeof kind !== "string") return { name, kind: "enum", choices: kind };
  return { name, kind: kind === "text" ? "json" : kind };
}
