// Bringing enemies into the world. It happens only at the end of a tick, or between two.

import type { Area } from "../core/area.ts";
import type { Action } from "../core/definitions/action.ts";
import type { EntityType } from "../core/definitions/index.ts";
import { addEntity } from "../core/entities.ts";
import { type Entity, isFollower, isNpc, type Npc, newNpc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { npcId } from "../core/ids.ts";
import { add, itemAt } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { circleCast } from "../map/mover.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { copyPoint, type Point, point } from "../math/vector.ts";
import { settle } from "../movement/teleport.ts";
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
}

/** It takes its area's next index. */
export function spawnEnemy(
  world: World,
  { type, area, post, facing, patrol = [], dummy = false }: EnemySpawn,
): Npc {
  const index = area.nextIndex++;
  const id = npcId(world.areas.length, area.index, index);
  const enemy = newNpc({ id, index, team: "enemies", type, area }, post);
  copyPoint(enemy.facing, facing);
  enemy.ai.patrol = patrol;
  enemy.ai.dummy = dummy;
  fitBlackboard(world, enemy);
  addEntity(world, enemy);
  settle(world, enemy);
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
  const { area, facing, radius } = summoner;
  const post = point();
  directionAt(post, area.nextIndex * GOLDEN_TURN);
  post.x = summoner.x + post.x * (radius + GAP);
  post.y = summoner.y + post.y * (radius + GAP);
  circleCast(area.terrain, summoner, post);
  const enemy = spawnEnemy(world, { type, area, post, facing });
  enemy.ai.summoner = summoner.id;
  addThreat(world, enemy, summoner.ai.target, 0);
  const event = emit(world.events, "summoned");
  event.source = summoner.id;
  event.subject = enemy.id;
}
