// Bringing enemies into the world. It happens only once the tick has stepped them all, or between two ticks.

import { setHealth } from "../combat/health.ts";
import type { Area } from "../core/area.ts";
import type { EntityType } from "../core/definitions/index.ts";
import { addEntity } from "../core/entities.ts";
import { type Npc, newNpc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { idAt } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { roundedProduct } from "../math/rounding.ts";
import { copyPoint, type Point } from "../math/vector.ts";
import { findFooting } from "../movement/teleport.ts";
import { fitBlackboard } from "./tactical/reset.ts";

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
