// Where each table of schema.ts gets its rows, who sees them, and how each is packed. The packers run for every body on
// every tick, so they are straight-line code: a loop over the columns takes several times as long.

import { shownEnergy } from "../sim/combat/energy.ts";
import { type Area, type AreaObject, objectsOf } from "../sim/core/area.ts";
import { abilityOf, isCasting, isCharging, playerStateOf, readyTickOf } from "../sim/core/caster.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { hasAbilities, isBuiltIn } from "../sim/core/definitions/class.ts";
import type { Definitions } from "../sim/core/definitions/index.ts";
import { masterOf } from "../sim/core/entities.ts";
import type { ActiveEffect, Entity, Npc, Player } from "../sim/core/entity.ts";
import { findDoor } from "../sim/core/places.ts";
import { add, itemAt, type Pool } from "../sim/core/pool.ts";
import { distanceFlown, type Projectile } from "../sim/core/projectile.ts";
import { isDropped } from "../sim/core/snapshot/area-format.ts";
import { crowdControlOn, moveSpeedOf } from "../sim/core/status.ts";
import type { World } from "../sim/core/world.ts";
import { point, pointAlong } from "../sim/math/vector.ts";
import { petReadyTick } from "../sim/modules/pets/bond.ts";
import { findDocking } from "../sim/modules/tide/dockings.ts";
import { dockOf, type Land, landsOf } from "../sim/modules/tide/lands.ts";
import { type PackableRow, putChoice, putFlag, putInt, putJson, putPose } from "./packing.ts";
import { placesIn, projectileAbilities, type TableName } from "./schema.ts";
import { toBearing, toDirection, toPoint, toSteps } from "./values.ts";
import type { BodyView, ObjectView, PlayerView } from "./view.ts";
import { type GroupSet, groupsIn, groupsNear, type Viewers } from "./visibility.ts";

export interface Table<Source = unknown> {
  /** Adds what its rows are packed from. */
  list(world: World, sources: Pool<Source>): void;
  /** What tells a row from the others, from one tick to the next. */
  key(source: Source): number | string;
  /** What never changes needs packing only while the source `isNew`. */
  pack(row: PackableRow, source: Source, world: World, isNew: boolean): void;
  /** Which groups see a row, given those that `saw` it. Without this, all do. */
  seenBy?(source: Source, viewers: Viewers, saw: GroupSet, world: World): GroupSet;
  /** A number that changes whenever any row does. While it has not, the table is not read. */
  version?(world: World): number;
  /** Whether a row is sure to be as it was after that tick, and so need not be read. */
  isStill?(source: Source, sinceTick: number): boolean;
}

export function tablesFor(rules: Definitions): Record<TableName, Table> {
  return { players, enemies, pets, lands, registries, objects, projectiles: projectilesOf(rules) };
}

const PLAYER = placesIn("players");
/** A pet's row begins as an enemy's does, and every body's row begins alike. */
const NPC = placesIn("pets");
const LAND = placesIn("lands");
const REGISTRY = placesIn("registries");
const OBJECT = placesIn("objects");
const PROJECTILE = placesIn("projectiles");

const players: Table<Player> = {
  list(world, sources) {
    for (const player of world.players) if (player.client.presence !== "absent") add(sources, player);
  },
  key: (player) => player.id,
  pack(row, player, world, isNew) {
    const { client } = player;
    if (isNew) putInt(row, PLAYER.id, player.id);
    if (isNew) putJson(row, PLAYER.team, player.team);
    packBody(row, player);
    putChoice(row, PLAYER.state, playerStateOf(player));
    putInt(row, PLAYER.hp, player.hp);
    putInt(row, PLAYER.epoch, client.epoch);
    putJson(row, PLAYER.name, client.name);
    putFlag(row, PLAYER.connected, client.presence === "present");
    putInt(row, PLAYER.bleedOutEndsTick, client.bleedOutEndsTick);
    putInt(row, PLAYER.reviver, client.reviver);
    putInt(row, PLAYER.reviveEndsTick, client.reviveEndsTick);
    putJson(row, PLAYER.weapon, client.kit.weapon?.item ?? null);
    putJson(row, PLAYER.armor, client.kit.armor?.item ?? null);
    putChoice(row, PLAYER.hold, crowdControlOn(world, player));
    putInt(row, PLAYER.petReadyTick, petReadyTick(world, player));
    putInt(row, PLAYER.maxHp, player.maxHp);
    putJson(row, PLAYER.moveSpeed, moveSpeedOf(world, player));
    putInt(row, PLAYER.area, choiceOfArea(player.area));
    packCasting(row, player, world.tick);
  },
};

const enemies: Table<Npc> = {
  list({ enemies }, sources) {
    for (let i = 0; i < enemies.length; i++) add(sources, enemies[i] as Npc);
  },
  key: (enemy) => enemy.id,
  pack: packNpc,
  seenBy: (enemy, viewers, saw) =>
    enemy.type.alwaysVisible ? viewers.all : groupsNear(viewers, enemy.area, enemy, saw),
  isStill: ({ area }, sinceTick) => !area.awake && area.stirredTick < sinceTick,
};

const pets: Table<Npc> = {
  list(world, sources) {
    for (const pet of world.followers) add(sources, pet);
  },
  key: (pet) => pet.id,
  pack(row, pet, world, isNew) {
    const { stance, order } = masterOf(world, pet).client;
    packNpc(row, pet, world, isNew);
    putInt(row, NPC.owner, pet.ai.master);
    putChoice(row, NPC.stance, stance);
    putChoice(row, NPC.order, order);
  },
};

const lands: Table<Land> = {
  list(world, sources) {
    for (const land of landsOf(world)) if (land) add(sources, land);
  },
  key: (land) => land.dock,
  pack(row, land, { record }) {
    putInt(row, LAND.dock, land.dock);
    putJson(row, LAND.template, land.template);
    putInt(row, LAND.cycle, land.cycle);
    putChoice(row, LAND.status, land.status);
    putJson(row, LAND.variation, land.variation);
    putJson(row, LAND.opensAt, land.opensAt);
    putJson(row, LAND.closesAt, land.closesAt);
    putJson(row, LAND.goneAt, land.goneAt);
    putJson(row, LAND.harvested, findDocking(record, land)?.harvested ?? NONE);
  },
};

const registries: Table<World> = {
  list: (world, sources) => add(sources, world),
  key: () => 0,
  pack(row, { record }) {
    putJson(row, REGISTRY.knownLands, record.knownLands);
    putJson(row, REGISTRY.knownRecipes, record.knownRecipes);
  },
};

const objects: Table<{ area: Area; object: AreaObject<ObjectView["kind"]> }> = {
  list({ areas }, sources) {
    for (const area of areas) {
      if (!area) continue;
      for (const kind of ["door", "portal", "prop"] as const)
        for (const object of objectsOf(area, kind)) add(sources, { area, object });
      for (const object of area.pickups) add(sources, { area, object });
    }
  },
  key: ({ object }) => object.id,
  pack(row, { area, object }) {
    putJson(row, OBJECT.id, object.id);
    putChoice(row, OBJECT.kind, object.kind);
    putInt(row, OBJECT.area, choiceOfArea(area));
    putInt(row, OBJECT.x, toSteps(object.x));
    putInt(row, OBJECT.y, toSteps(object.y));
    putJson(row, OBJECT.rect, object.rect);
    putJson(row, OBJECT.open, object.kind === "door" ? findDoor(area, object.id)?.open : null);
    putJson(row, OBJECT.item, object.kind === "pickup" ? object.item : null);
    putJson(row, OBJECT.count, object.kind === "pickup" ? object.count : null);
  },
  // A client needs every door and portal of its area, to find its way.
  seenBy: ({ area, object }, viewers, saw) =>
    object.kind === "pickup" ? groupsNear(viewers, area, object, saw) : groupsIn(viewers, area),
  version: (world) => world.objectChanges,
  // It never changes, and its id is never used again.
  isStill: ({ object }) => isDropped(object),
};

const flownTo = point();

function projectilesOf(rules: Definitions): Table<Projectile> {
  const presets = new Map(projectileAbilities(rules).map((ability, place) => [ability, place]));
  return {
    list({ projectiles }, sources) {
      for (let i = 0; i < projectiles.count; i++) add(sources, itemAt(projectiles, i));
    },
    key: ({ id }) => id,
    pack(row, projectile) {
      putInt(row, PROJECTILE.id, projectile.id);
      putInt(row, PROJECTILE.firedTick, projectile.firedTick);
      putInt(row, PROJECTILE.fromX, toSteps(projectile.from.x));
      putInt(row, PROJECTILE.fromY, toSteps(projectile.from.y));
      putInt(row, PROJECTILE.facing, toBearing(projectile.direction));
      putInt(row, PROJECTILE.owner, projectile.owner);
      putInt(row, PROJECTILE.preset, presets.get(projectile.ability) as number);
      putFlag(row, PROJECTILE.hostile, projectile.hostile);
      putInt(row, PROJECTILE.serial, projectile.serial);
      putInt(row, PROJECTILE.area, choiceOfArea(projectile.area));
    },
    seenBy({ area, from, direction, ability, firedTick }, viewers, saw, { tick }) {
      pointAlong(flownTo, from, direction, distanceFlown(ability, tick - firedTick));
      return groupsNear(viewers, area, flownTo, saw);
    },
    isStill: () => true,
  };
}

function packBody(row: PackableRow, body: Entity): void {
  putPose(row, toSteps(body.x), toSteps(body.y), toDirection(body.facing));
  putInt(row, NPC.dock, dockOf(body));
  putJson(row, NPC.effects, showEffects(body));
}

function packNpc(row: PackableRow, npc: Npc, _world: World, isNew: boolean): void {
  const { cast, type } = npc;
  if (isNew) packIdentity(row, npc);
  packBody(row, npc);
  putInt(row, NPC.area, choiceOfArea(npc.area));
  putChoice(row, NPC.phase, npc.phase);
  putInt(row, NPC.phaseStartedTick, npc.phaseStartedTick);
  putInt(row, NPC.phaseEndsTick, npc.phaseEndsTick);
  putChoice(row, NPC.attack, isCasting(npc) ? abilityOf(npc).id : null);
  putInt(row, NPC.aim, cast.locked ? toPoint(cast.to) : 0);
  putFlag(row, NPC.chainTelegraph, cast.chainTelegraph);
  putInt(row, NPC.chainAim, cast.chainLocked ? toPoint(cast.chainTo) : 0);
  if (isNew || npc.blackboard) putJson(row, NPC.bossPhase, shownBossPhase(npc));
  if (isNew || type.showHealth) putJson(row, NPC.health, shownHealth(npc));
}

function packIdentity(row: PackableRow, { id, type, team }: Npc): void {
  putInt(row, NPC.id, id);
  putChoice(row, NPC.type, type.id);
  putJson(row, NPC.team, team);
}

/** The schema lists areas by their index. */
function choiceOfArea({ index }: Area): number {
  return index + 1;
}

function shownBossPhase({ blackboard, type }: Npc): string | null | undefined {
  return blackboard?.bossPhaseEntered ? type.brains[0]?.boss?.phases[blackboard.bossPhase]?.id : null;
}

function packCasting(row: PackableRow, player: Player, tick: number): void {
  const { client } = player;
  const isKept = hasAbilities(client.class.id, client.granted);
  const sent = (row.values[PLAYER.cooldowns] ?? NONE) as PlayerView["cooldowns"];
  putJson(row, PLAYER.class, client.class.id);
  putJson(row, PLAYER.granted, client.granted.length > 0 ? client.granted : NONE);
  putInt(row, PLAYER.energy, shownEnergy(client));
  putChoice(
    row,
    PLAYER.ability,
    isCasting(player) && !isBuiltIn(abilityOf(player)) ? abilityOf(player).id : null,
  );
  putFlag(row, PLAYER.charging, isCharging(player));
  putJson(row, PLAYER.cooldowns, isKept ? showCooldowns(player, tick, sent) : NONE);
  putInt(row, PLAYER.freeTick, isKept ? player.freeTick : 0);
  putInt(row, PLAYER.serial, client.serial);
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
