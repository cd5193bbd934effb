// Bringing enemies into the world. It happens only once the tick has stepped them all, or between two ticks.

import { setHealth } from "../combat/health.ts";
import type { Area } from "../core/area.ts";
import type { Action } from "../core/definitions/action.ts";
import type { EntityType } from "../core/definitions/index.ts";
import { addEntity } from "../core/entities.ts";
import { type Entity, isFollower, isNpc, type Npc, newNpc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { idAt } from "../core/ids.ts";
import { add, itemAt } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { circleCast } from "../map/mover.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { roundedProduct } from "../math/rounding.ts";
import { copyPoint, type Point, point } from "../math/vector.ts";
import { findFooting } from "../movement/teleport.ts";
import { hasRoomToSummon } from "./tactical/casting.ts";
import { fitBlackboard } from "./tactical/reset.ts";
import { addThreat } from "./tactical/threat.ts";

export interface EnemySpawn {
  type: EntityType;
  area: Area;
  post: Point;
  facing: Point;
  patrol?: Point[];
  dummy?: boolean;
  tag?: string;
  /** Its type's, unless given. */
  team?: string;
  /** Multiplies its type's health and damage. */
  scale?: { hp: number; damage: number };
}

declare module "../core/definitions/action.ts" {
  interface ActionFields {
    /** Adds what `newEnemy` has made. */
    spawn: { enemy: Npc };
  }
}

/** An enemy that is not yet in the world. `index` is one that has been taken from its area's numbering. */
export function newEnemy(spawn: EnemySpawn, index: number): Npc {
  const { type, area, post, facing, patrol = [], dummy = false, tag = null, team = type.team, scale } = spawn;
  const enemy = newNpc({ id: idAt(area.numbering, index), index, team, type, area }, post);
  copyPoint(enemy.facing, facing);
  Object.assign(enemy.ai, { patrol, dummy, tag });
  if (scale) {
    enemy.maxHp = Math.max(1, roundedProduct(type.hp, scale.hp));
    enemy.power = scale.damage - 1;
    setHealth(enemy, enemy.maxHp);
  }
  return enemy;
}

export function addEnemy(world: World, enemy: Npc): void {
  fitBlackboard(world, enemy);
  addEntity(world, enemy);
  findFooting(world, enemy);
  const event = emit(world.events, "spawned");
  event.subject = enemy.id;
  event.type = enemy.type.id;
  event.tag = enemy.ai.tag;
}

export function spawnEnemy(world: World, spawn: EnemySpawn): Npc {
  const enemy = newEnemy(spawn, spawn.area.numbering.nextIndex++);
  addEnemy(world, enemy);
  return enemy;
}

/** How far from their summoner's edge the summoned appear. */
const GAP = 1;

export function requestSummons(world: World, summoner: Entity, action: Action<"summon">): void {
  if (isNpc(summoner) && !isFollower(summoner)) add(world.summons, { summoner, action });
}

export function spawnSummons(world: World): void {
  for (let i = 0; i < world.summons.count; i++) {
    const { summoner, action } = itemAt(world.summons, i);
    if (summoner.hp === 0 || !summoner.area.open) continue;
    for (let n = 0; n < action.count && hasRoomToSummon(world, summoner, action); n++)
      summon(world, summoner, world.rules.npcTypes.get(action.type) as EntityType);
  }
  world.summons.count = 0;
}

function summon(world: World, summoner: Npc, type: EntityType): void {
  const { area, facing, radius, team } = summoner;
  const post = point();
  directionAt(post, area.numbering.nextIndex * GOLDEN_TURN);
  post.x = summoner.x + post.x * (radius + GAP);
  post.y = summoner.y + post.y * (radius + GAP);
  circleCast(area.terrain, summoner, post);
  const scale = { hp: summoner.maxHp / summoner.type.hp, damage: 1 + summoner.power };
  const enemy = spawnEnemy(world, { type, area, post, facing, team, scale });
  enemy.ai.summoner = summoner.id;
  addThreat(world, enemy, summoner.ai.target, 0);
  const event = emit(world.events, "summoned");
  event.source = summoner.id;
  event.subject = enemy.id;
}
