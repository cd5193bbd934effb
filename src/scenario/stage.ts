// The world as a scenario has it before its first tick.

import { areaNameOf } from "../client/client-view.ts";
import { spawnEnemy } from "../sim/ai/spawning.ts";
import { formPack } from "../sim/ai/tactical/pack.ts";
import { arrive, fall } from "../sim/combat/downed.ts";
import { setHealth } from "../sim/combat/health.ts";
import { join } from "../sim/combat/presence.ts";
import { setClass } from "../sim/combat/stats.ts";
import type { Area } from "../sim/core/area.ts";
import type { ItemDefinitions } from "../sim/core/definitions/index.ts";
import type { Npc, Player } from "../sim/core/entity.ts";
import { type EntityId, playerId } from "../sim/core/ids.ts";
import { addItems, emptyKit, fitKit, type Kit, newStack } from "../sim/core/inventory.ts";
import { findArea } from "../sim/core/places.ts";
import { npcTypeFor } from "../sim/core/snapshot/type-table.ts";
import { areaAt, type World } from "../sim/core/world.ts";
import { normalise, point, pointFrom } from "../sim/math/vector.ts";
import { tendPets } from "../sim/modules/pets/bodies.ts";
import { bondOf, petId } from "../sim/modules/pets/bond.ts";
import { landName } from "../sim/modules/tide/definitions.ts";
import { isDocked } from "../sim/modules/tide/lands.ts";
import { settle, teleport } from "../sim/movement/teleport.ts";
import { newWorldRecord } from "../sim/record.ts";
import { holdProfile } from "../sim/script/script-state.ts";
import { createWorld } from "../sim/start.ts";
import { despawnAndSpawn, openAndCloseAreas, runScripts } from "../sim/tick.ts";
import type { Scenario } from "./scenario.ts";
import type { ScenarioEnemy, ScenarioPlayer } from "./schema.ts";

/** Each entity that the scenario names, with that name. */
export type Roster = [id: EntityId, name: string][];

/** The world at its creation, which is at time 0: its lands docked, its enemies in place, and nobody in it. */
export function emptyStage({ rules, seed, pace, pinnedLand, enemies }: Scenario): World {
  const record = newWorldRecord(rules, String(seed), pace, 0);
  const world = createWorld(rules, record, { pinnedLand, guards: enemies === undefined });
  openAndCloseAreas(world);
  despawnAndSpawn(world);
  return world;
}

/** Players' ids follow the order of their names, so "a" wins a tie with "b". Enemies keep the file's order. */
export function addRoster(world: World, scenario: Scenario): Roster {
  const { players, enemies = [] } = scenario;
  const sorted = players.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = sorted.map((player, i) => addPlayer(world, scenario, playerId(i + 1), player));
  for (const row of rows) if (row.hp === 0) fall(world, row);
  tendPets(world);
  const added = enemies.map((enemy) => ({ ...enemy, enemy: addEnemy(world, scenario, enemy) }));
  for (const pack of new Set(enemies.flatMap(({ pack }) => pack ?? []))) {
    formPack(
      pack,
      added.filter((member) => member.pack === pack),
    );
  }
  return [
    ...rows.map((row): Roster[number] => [row.id, row.client.name]),
    ...rows.map((row): Roster[number] => [petId(row), `${row.client.name}.pet`]),
    ...added.map(({ enemy, id }): Roster[number] => [enemy.id, id]),
  ];
}

/** A game's own rules learn the scenario's ids, and hear the run start and its players join. Call it with no events. */
export function introduceRoster(world: World, roster: Roster): void {
  if (!world.script) return;
  world.names = Object.fromEntries(roster);
  runScripts(
    world,
    world.players.map(({ id }) => ({ type: "join", player: id })),
  );
}

function addPlayer(world: World, scenario: Scenario, id: EntityId, player: ScenarioPlayer): Player {
  const row = join(world, id, player.id, kitFor(world.rules, player));
  if (player.class !== undefined) setClass(world, row, player.class);
  if (world.rules.game?.profile) holdProfile(world, id, player.profile ?? {});
  if (player.at) place(world, row, areaFor(world, scenario, player) as Area, player.at);
  setHealth(row, player.hp ?? row.hp);
  if (player.pet) bondOf(world, row).type = player.pet;
  row.client.stance = player.stance ?? row.client.stance;
  return row;
}

function addEnemy(world: World, scenario: Scenario, planned: ScenarioEnemy): Npc {
  const { type, at, dummy, hp, facing, patrol, team, tag } = planned;
  const heading = point();
  normalise(heading, facing);
  const enemy = spawnEnemy(world, {
    type: npcTypeFor(world.rules, type),
    area: areaFor(world, scenario, planned) as Area,
    post: pointFrom(at),
    facing: heading,
    patrol: patrol.map(pointFrom),
    ...{ dummy, team, tag },
  });
  setHealth(enemy, hp ?? enemy.hp);
  return enemy;
}

export function kitFor(rules: ItemDefinitions, { weapon, armor, bag }: ScenarioPlayer): Kit {
  const kit = fitKit(emptyKit(), rules.bag.slots);
  if (weapon) kit.weapon = newStack(rules, weapon);
  if (armor) kit.armor = newStack(rules, armor);
  for (const [item, count] of Object.entries(bag)) addItems(rules, kit.slots, item, count);
  return kit;
}

/** How a scenario says which area a point is in. */
export interface Whereabouts {
  area?: string;
  dock?: number | null;
}

/** A point that names no area lies on the scenario's map, or the first dock's land, or else where players start. */
export function areaNameFor(world: World, { mapArea }: Scenario, { area, dock }: Whereabouts): string {
  if (area !== undefined || dock !== undefined) return area ?? areaNameOf(dock ?? null);
  return mapArea ?? (isDocked(world, 0) ? landName(0) : areaAt(world, world.rules.start.area).name);
}

function areaFor(world: World, scenario: Scenario, where: Whereabouts): Area | undefined {
  return findArea(world, areaNameFor(world, scenario, where));
}

/** Puts a body on a point that is ground, clear of any wall beside it. */
export function place(world: World, player: Player, area: Area, at: [number, number]): void {
  if (area === player.area) teleport(world, player, area, pointFrom(at));
  else arrive(world, player, area, pointFrom(at));
  settle(world, player);
}
