// The world as a scenario has it before its first tick.

import { type Rules, typeIndex } from "../content/rules.ts";
import { formPack } from "../sim/ai/tactical/pack.ts";
import { arriveHome, fall } from "../sim/combat/life.ts";
import type { Enemy } from "../sim/enemy.ts";
import { type ActorId, HOME, petId, playerId } from "../sim/ids.ts";
import { addItems, emptyKit, fitKit, type Kit, newStack } from "../sim/items/kit.ts";
import { advanceTide } from "../sim/land/lifecycle.ts";
import { flushSpawns, spawnEnemy } from "../sim/land/spawns.ts";
import { normalise, point, pointFrom } from "../sim/math/vector.ts";
import { sweep } from "../sim/movement/mover.ts";
import { teleport } from "../sim/movement/owner-moves.ts";
import { tendPets } from "../sim/pets/bodies.ts";
import type { Player } from "../sim/player.ts";
import { join } from "../sim/presence.ts";
import { newWorldRecord } from "../sim/record.ts";
import { tellJoined } from "../sim/script/handlers.ts";
import { createWorld, isInPlay, terrainAt, type World } from "../sim/world.ts";
import type { Scenario } from "./scenario.ts";
import type { ScenarioEnemy, ScenarioPlayer } from "./schema.ts";

/** Each actor that the scenario names, with that name. */
export type Roster = [id: ActorId, name: string][];

/** The world at its creation, which is at time 0: its lands docked and guarded, and nobody in it. */
export function emptyStage({ rules, seed, pace, pinnedLand, enemies }: Scenario): World {
  const record = newWorldRecord(rules, String(seed), pace, 0);
  const world = createWorld(rules, record, { pinnedLand, guards: enemies === undefined });
  advanceTide(world, { nowMs: 0, moves: [], commands: [] });
  flushSpawns(world);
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
    ...rows.map((row): Roster[number] => [row.id, row.name]),
    ...rows.map((row): Roster[number] => [petId(row.id), `${row.name}.pet`]),
    ...added.map(({ enemy, id }): Roster[number] => [enemy.id, id]),
  ];
}

/** A game's own rules learn the scenario's ids, and hear its players join. */
export function introduceRoster(world: World, roster: Roster): void {
  const { game } = world.rules;
  if (!game) return;
  world.stage.names = Object.fromEntries(roster);
  for (const { id } of world.players) tellJoined(world, game, id);
}

function addPlayer(world: World, id: ActorId, player: ScenarioPlayer): Player {
  const row = join(world, id, player.id, kitFor(world.rules, player));
  if (player.at) place(world, row, dockFor(world, player.dock), player.at);
  row.hp = player.hp ?? row.hp;
  row.pet.type = player.pet ?? null;
  row.pet.stance = player.stance ?? row.pet.stance;
  return row;
}

function addEnemy(world: World, { type, at, dock, dummy, hp, facing, patrol }: ScenarioEnemy): Enemy {
  const heading = point();
  normalise(heading, facing);
  const enemy = spawnEnemy(world, {
    type: typeIndex(world.rules, type),
    dock,
    post: pointFrom(at),
    facing: heading,
    patrol: patrol.map(pointFrom),
    dummy,
  });
  enemy.hp = hp ?? enemy.hp;
  return enemy;
}

export function kitFor(rules: Rules, { weapon, armor, bag }: ScenarioPlayer): Kit {
  const kit = fitKit(emptyKit(), rules.content.harvest.bagSlots);
  if (weapon) kit.weapon = newStack(rules, weapon);
  if (armor) kit.armor = newStack(rules, armor);
  for (const [item, count] of Object.entries(bag)) addItems(rules, kit.slots, item, count);
  return kit;
}

/** A point with no dock lies on the first dock's land, or at home while there is none. */
export function dockFor(world: World, dock: number | null | undefined): number {
  if (dock === undefined) return isInPlay(world, 0) ? 0 : HOME;
  return dock ?? HOME;
}

/** Puts a body on a point that is ground, clear of any wall beside it. */
export function place(world: World, player: Player, dock: number, at: [number, number]): void {
  if (dock === HOME && player.dock !== HOME) arriveHome(world, player, pointFrom(at));
  else teleport(player, dock, pointFrom(at));
  sweep(terrainAt(world, dock), player, point());
}
