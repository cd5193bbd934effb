// NPCs that an ability calls up. They fight for their summoner's team, and guard the place where they came.

import { kill } from "../combat/death.ts";
import type { Action } from "../core/definitions/action.ts";
import type { EntityType } from "../core/definitions/index.ts";
import { isFull, isInWorld, npcById } from "../core/entities.ts";
import {
  type Entity,
  isFollower,
  isNpc,
  isPlayer,
  isStanding,
  type Npc,
  type Player,
} from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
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
    if (!isStanding(summoner) || !isInWorld(world, summoner) || !summoner.area.open) continue;
    for (let n = 0; n < Math.min(action.count, action.max) && makeRoom(world, summoner, action); n++)
      summon(world, summoner, world.rules.npcTypes.get(action.type) as EntityType);
  }
  world.summons.count = 0;
}

/** An NPC waits for a place to come free. A player may have walked on, so their oldest of that type gives up its own. */
function makeRoom(world: World, summoner: Entity, action: Action<"summon">): boolean {
  if (!isPlayer(summoner)) return hasRoomToSummon(world, summoner as Npc, action);
  if (isFull(world)) return false;
  const alike = summonsOf(world, summoner).filter(({ type }) => type.id === action.type);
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
  if (client) client.summons = [...client.summons, enemy.id];
  addThreat(world, enemy, summoner.ai?.target ?? NOBODY, 0);
  const event = emit(world.events, "summoned");
  event.source = summoner.id;
  event.subject = enemy.id;
}

/** A player's summons last until that player dies, or leaves their area or the world. */
export function dismissStraySummons(world: World): void {
  for (const player of world.players) {
    const { client, area, phase } = player;
    let isAnyGone = false;
    for (let i = 0; i < client.summons.length; i++) {
      const npc = summonOf(world, player, client.summons[i] as EntityId);
      if (npc && (npc.area !== area || phase === "dead" || client.presence === "absent"))
        kill(world, npc, NOBODY);
      isAnyGone ||= !npc || npc.hp === 0;
    }
    if (isAnyGone) forgetGoneSummons(world, player);
  }
}

export function dismissSummonsOf(world: World, player: Player): void {
  for (const npc of summonsOf(world, player)) kill(world, npc, NOBODY);
}

function forgetGoneSummons(world: World, player: Player): void {
  player.client.summons = summonsOf(world, player).map(({ id }) => id);
}

/** The living, oldest first. */
function summonsOf(world: World, player: Player): Npc[] {
  return player.client.summons.flatMap((id) => summonOf(world, player, id) ?? []);
}

/** Each land numbers its enemies afresh, so the id of a summon that has gone may now be a guard's. */
function summonOf(world: World, player: Player, id: EntityId): Npc | undefined {
  const npc = npcById(world, id);
  return npc?.ai.summoner === player.id && npc.hp > 0 ? npc : undefined;
}
