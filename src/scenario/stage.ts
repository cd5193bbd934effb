// The world as a scenario has it before its first tick.

import { spawnEnemy } from "../sim/ai/spawning.ts";
import { formPack } from "../sim/ai/tactical/pack.ts";
import { arrive, fall } from "../sim/combat/downed.ts";
import { setHealth } from "../sim/combat/health.ts";
import { join } from "../sim/combat/presence.ts";
import type { ItemDefinitions } from "../sim/core/definitions/index.ts";
import type { Npc, Player } from "../sim/core/entity.ts";
import { type EntityId, playerId } from "../sim/core/ids.ts";
import { addItems, emptyKit, fitKit, type Kit, newStack } from "../sim/core/inventory.ts";
import { npcTypeFor } from "../sim/core/snapshot/type-table.ts";
import type { World } from "../sim/core/world.ts";
import { normalise, point, pointFrom } from "../sim/math/vector.ts";
import { tendPets } from "../sim/modules/pets/bodies.ts";
import { bondOf, petId } from "../sim/modules/pets/bond.ts";
import { HOME } from "../sim/modules/tide/definitions.ts";
import { areaAtDock, isDocked } from "../sim/modules/tide/lands.ts";
import { settle, teleport } from "../sim/movement/teleport.ts";
import { newWorldRecord } from "../sim/record.ts";
import { tellJoined } from "../sim/script/handlers.ts";
import { createWorld } from "../sim/start.ts";
import { despawnAndSpawn, openAndCloseAreas } from "../sim/tick.ts";
import type { Scenario } from "./scenario.ts";
import type { ScenarioEnemy, ScenarioPlayer } from "./schema.ts";

/** Each entity that the scenario names, with that name. */
export type Roster = [id: EntityId, name: string][];

/** The world at its creation, which is at time 0: its lands docked and guarded, and nobody in it. */
export function emptyStage({ rules, seed, pace, pinnedLand, enemies }: Scenario): World {
  const record = newWorldRecord(rules, String(seed), pace, 0);
  const world = createWorld(rules, record, { pinnedLand, guards: enemies === undefined });
  openAndCloseAreas(world);
  despawnAndSpawn(world);
  return world;
}

/** Players' ids follow the order of their names, so "a" wins a tie with "b". Enemies keep the file's order. */
export function addRoster(world: World, { players, enemies = [] }: Scenario): Roster {
  const sorted = players.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const rows = sorted.map((player, i) => addPlayer(world, playerId(i + 1), player));
  for (const row of rows) if (row.hp === 0) fall(world, row);
  tendPets(world);
  const added = enemies.map((enemy) => ({ ...enemy, enemy: addEnemy(world, enemy) }));
  for (const pack of new Set(enemies.flatMap(({ pack }) => pack ?? []))) {
    formPack(
      pack,
      added.filter((member) => member.pack === pack),
    );
  }
  return [
    ...rows.map((row): Roster[number] => [row.id, row.client.name]),
    ...rows.map((row): Roster[number] => [petId(world, row), `${row.client.name}.pet`]),
    ...added.map(({ enemy, id }): Roster[number] => [enemy.id, id]),
  ];
}

/** A game's own rules learn the scenario's ids, and hear its players join. */
export function introduceRoster(world: World, roster: Roster): void {
  const { game } = world.rules;
  if (!game) return;
  world.names = Object.fromEntries(roster);
  for (const { id } of world.players) tellJoined(world, game, id);
}

function addPlayer(world: World, id: EntityId, player: ScenarioPlayer): Player {
  const row = join(world, id, player.id, kitFor(world.rules, player));
  if (player.at) place(world, row, dockFor(world, player.dock), player.at);
  setHealth(row, player.hp ?? row.hp);
  if (player.pet) bondOf(world, row).type = player.pet;
  row.client.stance = player.stance ?? row.client.stance;
  return row;
}

function addEnemy(world: World, { type, at, dock, dummy, hp, facing, patrol }: ScenarioEnemy): Npc {
  const heading = point();
  normalise(heading, facing);
  const enemy = spawnEnemy(world, {
    type: npcTypeFor(world.rules, type),
    area: areaAtDock(world, dock),
    post: pointFrom(at),
    facing: heading,
    patrol: patrol.map(pointFrom),
    dummy,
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

/** A point with no dock lies on the first dock's land, or at home while there is none. */
export function dockFor(world: World, dock: number | null | undefined): number {
  if (dock === undefined) return isDocked(world, 0) ? 0 : HOME;
  return dock ?? HOME;
}

/** Puts a body on a point that is ground, clear of any wall beside it. */
export function place(world: World, player: Player, dock: number, at: [number, number]): void {
  const area = areaAtDock(world, dock);
  if (area === player.area) teleport(world, player, area, pointFrom(at));
  else arrive(world, player, area, pointFrom(at));
  settle(world, player);
}
