// NPCs that an ability calls up. They fight for their summoner's team, and guard the place where they came.

import { kill } from "../combat/death.ts";
import type { ClientControl } from "../core/client-control.ts";
import type { Action } from "../core/definitions/action.ts";
import type { EntityType } from "../core/definitions/index.ts";
import { isFull, npcById } from "../core/entities.ts";
import { type Entity, isFollower, isNpc, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { NOBODY } from "../core/ids.ts";
import { add, itemAt } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { circleCast } from "../map/mover.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { point } from "../math/vector.ts";
import { spawnEnemy } from "./spawning.ts";
import { hasRoomToSummon } from "./tactical/casting.ts";
import { addThreat } from "./tactical/threat.ts";

/** How far from their summoner's edge the summoned appear. */
const GAP = 1;

export function requestSummons(world: World, summoner: Entity, action: Action<"summon">): void {
  if (!isNpc(summoner) || !isFollower(summoner)) add(world.summons, { summoner, action });
}

export function spawnSummons(world: World): void {
  for (let i = 0; i < world.summons.count; i++) {
    const { summoner, action } = itemAt(world.summons, i);
    if (summoner.hp === 0 || !summoner.area.open) continue;
    for (let n = 0; n < Math.min(action.count, action.max) && makeRoom(world, summoner, action); n++)
      summon(world, summoner, world.rules.npcTypes.get(action.type) as EntityType);
  }
  world.summons.count = 0;
}

/** An NPC waits for a place to come free. A player may have walked on, so their oldest of that type gives up its own. */
function makeRoom(world: World, summoner: Entity, action: Action<"summon">): boolean {
  if (!summoner.client) return hasRoomToSummon(world, summoner as Npc, action);
  if (isFull(world)) return false;
  const alike = summonsOf(world, summoner.client).filter(({ type }) => type.id === action.type);
  if (alike.length >= action.max) kill(world, alike[0] as Npc, NOBODY);
  return true;
}

function summon(world: World, summoner: Entity, type: EntityType): void {
  const { area, facing, radius, team, client } = summoner;
  const post = point();
  directionAt(post, area.numbering.nextIndex * GOLDEN_TURN);
  post.x = summoner.x + post.x * (radius + GAP);
  post.y = summoner.y + post.y * (radius + GAP);
  circleCast(area.terrain, summoner, post);
  const scale = { hp: client ? 1 : summoner.maxHp / summoner.type.hp, damage: 1 + summoner.power };
  const enemy = spawnEnemy(world, { type, area, post, facing, team, scale });
  enemy.ai.summoner = summoner.id;
  if (client) client.summons = [...summonsOf(world, client).map(({ id }) => id), enemy.id];
  addThreat(world, enemy, summoner.ai?.target ?? NOBODY, 0);
  const event = emit(world.events, "summoned");
  event.source = summoner.id;
  event.subject = enemy.id;
}

/** A player's summons last until that player dies, or leaves their area or the world. */
export function dismissStraySummons(world: World): void {
  for (const { client, area, phase } of world.players) {
    for (const id of client.summons) {
      const npc = npcById(world, id);
      if (npc && npc.hp > 0 && (npc.area !== area || phase === "dead" || client.presence === "absent"))
        kill(world, npc, NOBODY);
    }
  }
}

/** The living, oldest first. */
function summonsOf(world: World, { summons }: ClientControl): Npc[] {
  return summons.flatMap((id) => npcById(world, id) ?? []).filter(({ hp }) => hp > 0);
}
