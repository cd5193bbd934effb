// Adding entities to a world, removing them, and looking them up.

import { type Entity, isFollower, isNpc, isPlayer, isStanding, type Npc, type Player } from "./entity.ts";
import { type EntityId, entityName, MAX_PLAYER_NUMBER, NOBODY } from "./ids.ts";
import { regroup, setGroup } from "./neighbours.ts";
import { addToHash, removeFromHash } from "./spatial-hash.ts";
import { MAX_TEAMS } from "./teams.ts";
import type { World } from "./world.ts";

/** Call it between ticks or at the end of one, so that no step sees a list change under it. */
export function addEntity(world: World, entity: Entity): void {
  if (world.byId.has(entity.id)) throw new Error(`Two entities have the id ${entityName(entity.id)}.`);
  if (isPlayer(entity)) {
    world.players.push(entity);
    world.players.sort((a, b) => a.id - b.id);
  } else if (isNpc(entity)) {
    (isFollower(entity) ? world.followers : world.enemies).push(entity);
    if (!isFollower(entity) && entity.area.awake) world.awakeEnemies.push(entity);
  }
  addTeam(world, entity.team);
  entity.teamIndex = world.teams.indexOf(entity.team);
  world.byId.set(entity.id, entity);
  addToHash(world.spatialHash, entity, rankOf(world, entity));
  regroup(world, entity);
}

/** Ranks follow the lists, which a snapshot keeps: players by id, then followers and then enemies, each as they came. */
function rankOf(world: World, entity: Entity): number {
  if (!isNpc(entity)) return entity.index - 10 * MAX_PLAYER_NUMBER;
  return ++world.npcsAdded - (isFollower(entity) ? 9 * MAX_PLAYER_NUMBER : 0);
}

export function addTeam(world: World, team: string): void {
  if (world.teams.includes(team)) return;
  if (world.teams.length === MAX_TEAMS) throw new Error(`A run has no room for another team, "${team}".`);
  world.teams = [...world.teams, team];
}

/** Takes out of one of the world's lists each entity that is to go. The others keep their order. */
export function removeEntities<Listed extends Entity>(
  world: World,
  list: Listed[],
  isToGo: (entity: Listed, world: World) => boolean,
): void {
  let kept = 0;
  for (let place = 0; place < list.length; place++) {
    const entity = list[place] as Listed;
    if (isToGo(entity, world)) {
      world.byId.delete(entity.id);
      setGroup(world, entity, 0);
      removeFromHash(world.spatialHash, entity);
    } else if (kept++ < place) {
      list[kept - 1] = entity;
    }
  }
  if (kept < list.length) list.length = kept;
}

export function removeEnemies(world: World, isToGo: (enemy: Npc, world: World) => boolean): void {
  const before = world.enemies.length;
  removeEntities(world, world.enemies, isToGo);
  if (world.enemies.length < before) listAwakeEnemies(world);
}

export function listAwakeEnemies(world: World): void {
  const { enemies, awakeEnemies } = world;
  world.isAwakeListStale = false;
  let count = 0;
  for (const enemy of enemies) if (enemy.area.awake) awakeEnemies[count++] = enemy;
  awakeEnemies.length = count;
}

/** False once it has been removed. */
export function isInWorld({ spatialHash }: World, entity: Entity): boolean {
  return spatialHash.items[entity.slot] === entity;
}

/** Corpses count, since each stays until it has lain its time. */
export function isFull(world: World): boolean {
  return world.byId.size >= world.rules.maxEntities;
}

export function entityById({ players, byId }: World, id: EntityId): Entity | undefined {
  // Every enemy asks for its target on every tick. Unless a player is missing, their number gives their place.
  const place = (id >> 1) - 1;
  const likely = place >= 0 && place < players.length ? players[place] : undefined;
  return likely?.id === id ? likely : byId.get(id);
}

export function playerById(world: World, id: EntityId): Player | undefined {
  const entity = entityById(world, id);
  return entity && isPlayer(entity) ? entity : undefined;
}

export function npcById(world: World, id: EntityId): Npc | undefined {
  const entity = world.byId.get(id);
  return entity && isNpc(entity) ? entity : undefined;
}

/** The entity of that id, if it is on its feet and in the same area as the one that asks. */
export function findStanding(world: World, asker: Entity, id: EntityId): Entity | undefined {
  const entity = id === NOBODY ? undefined : entityById(world, id);
  return entity?.area === asker.area && isStanding(entity) ? entity : undefined;
}

export function followerOf(world: World, master: Player): Npc | undefined {
  for (const follower of world.followers) if (follower.ai.master === master.id) return follower;
  return undefined;
}

export function masterOf(world: World, follower: Npc): Player {
  return playerById(world, follower.ai.master) as Player;
}
