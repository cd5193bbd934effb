// A saved run goes on under today's content, which a deploy may have changed since the save.

import { fitBlackboard } from "./ai/tactical/reset.ts";
import { enterPhase } from "./combat/announce.ts";
import { setHealth } from "./combat/health.ts";
import { isCasting } from "./core/caster.ts";
import { type Entity, isNpc, type Npc } from "./core/entity.ts";
import type { Restored } from "./core/snapshot/save.ts";
import type { World } from "./core/world.ts";
import { isInWall } from "./map/mover.ts";
import { carryTideOver } from "./modules/tide/lands.ts";
import { settle } from "./movement/teleport.ts";

/** Throws, naming the cause, if the run is about content that is gone. */
export function carryOver({ world, savedTypes }: Restored): World {
  carryTideOver(world);
  for (const entity of world.byId.values()) {
    const savedHp = savedTypes.get(entity.type)?.hp ?? entity.maxHp;
    if (isNpc(entity)) refitNpc(world, entity, savedHp);
    else refitPlayer(entity, savedHp);
    entity.effects = entity.effects.filter(({ id }) => world.rules.effects.has(id));
    refitBody(world, entity);
  }
  return world;
}

/** Full health that a script has set stays as it is. */
function refitPlayer(player: Entity, savedHp: number): void {
  if (player.maxHp === savedHp) player.maxHp = player.type.hp;
  setHealth(player, player.hp);
}

function refitNpc(world: World, npc: Npc, savedHp: number): void {
  // It keeps its scale and its share of its health, so the unhurt stay unhurt and the wounded stay wounded.
  const { hp, maxHp } = npc;
  npc.maxHp = Math.max(1, Math.round((maxHp * npc.type.hp) / savedHp));
  if (hp > 0) setHealth(npc, Math.max(1, Math.floor((hp * npc.maxHp) / maxHp)));
  if (isCasting(npc) && !npc.ability) enterPhase(world, npc, "idle", 0);
  fitBlackboard(world, npc);
}

function refitBody(world: World, body: Entity): void {
  if (body.radius !== body.type.radius) {
    body.radius = body.type.radius;
    settle(world, body);
  }
  if (isInWall(body.area.terrain, body)) {
    throw new Error(`The ground of ${body.area.name} is gone from under a body.`);
  }
}
