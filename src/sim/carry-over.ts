// A saved run goes on under today's content, which a deploy may have changed since the save.

import { thinkAtOnce } from "./ai/flat/thinking.ts";
import { fitBlackboard } from "./ai/tactical/reset.ts";
import { enterPhase } from "./combat/announce.ts";
import { arrive } from "./combat/downed.ts";
import { setHealth } from "./combat/health.ts";
import { dropCast } from "./combat/phases.ts";
import { giveDefaultClass } from "./combat/stats.ts";
import type { AreaObject } from "./core/area.ts";
import { isCasting } from "./core/caster.ts";
import { isBuiltIn } from "./core/definitions/class.ts";
import { addTeam } from "./core/entities.ts";
import { type Entity, healthAfterChange, isNpc, isPlayer, type Npc, type Player } from "./core/entity.ts";
import type { Restored } from "./core/snapshot/save.ts";
import type { World } from "./core/world.ts";
import { isInWall } from "./map/mover.ts";
import { distanceTo } from "./map/reach.ts";
import { learnRecipes } from "./modules/crafting/craft.ts";
import { HOME } from "./modules/tide/definitions.ts";
import { areaAtDock, carryTideOver, isLand } from "./modules/tide/lands.ts";
import { settle, teleport } from "./movement/teleport.ts";
import { removePickups } from "./objects/pickups.ts";
import { placeSpawns } from "./objects/spawns.ts";

/** Throws, naming the cause, if the run is about content that is gone. */
export function carryOver({ world, savedTypes, savedAreas }: Restored): World {
  carryTideOver(world);
  if (!world.tide) learnRecipes(world);
  for (const entity of world.byId.values()) {
    if (isNpc(entity)) refitNpc(world, entity, savedTypes.get(entity.type)?.hp ?? entity.maxHp);
    else if (isPlayer(entity)) refitPlayer(world, entity);
    entity.effects = entity.effects.filter(({ id }) => world.rules.effects.has(id));
    refitBody(world, entity);
  }
  for (const team of world.rules.teams) addTeam(world, team);
  for (const area of world.areas) {
    if (!area) continue;
    removePickups(area, ({ item }) => !world.rules.items.has(item));
    if (!isLand(area) && !savedAreas.includes(area.name)) placeSpawns(world, area);
  }
  return world;
}

function refitPlayer(world: World, player: Player): void {
  const { client } = player;
  if (client.class.id === null && !client.isClassChosen) giveDefaultClass(world, player);
  client.energy = Math.min(client.energy, client.class.maxEnergy);
  if (isCasting(player) && !canStillCast(player)) dropCast(player);
  setHealth(player, player.hp);
  if (player.area.safe && player.phase === "downed") arrive(world, player, player.area, player);
}

function canStillCast({ ability, client }: Player): boolean {
  return ability !== null && (isBuiltIn(ability) || (client.loadout.includes(ability) && !ability.auto));
}

function refitNpc(world: World, npc: Npc, savedHp: number): void {
  // It keeps its scale and its share of its health, so the unhurt stay unhurt and the wounded stay wounded.
  const { hp, maxHp } = npc;
  npc.maxHp = Math.max(1, Math.round((maxHp * npc.type.hp) / savedHp));
  setHealth(npc, healthAfterChange(hp, maxHp, npc.maxHp));
  if (isCasting(npc) && !npc.ability) enterPhase(world, npc, "idle", 0);
  if (!world.rules.ai.lod) thinkAtOnce(npc);
  fitBlackboard(world, npc);
}

function refitBody(world: World, body: Entity): void {
  if (body.radius !== body.type.radius) {
    body.radius = body.type.radius;
    settle(world, body);
  }
  if (!isInWall(body.area.terrain, body)) return;
  // An island's guards and nodes are laid out from its ground, so with other ground its fight is another one.
  const { area } = body;
  const isIsland = world.tide !== undefined && (isLand(area) || area === areaAtDock(world, HOME));
  if (
    isIsland &&
    ![...area.objects.values()].some((object) => blocks(object) && distanceTo(body, object) <= 1.5)
  )
    throw new Error(`The ground of ${area.name} is gone from under a body.`);
  teleport(world, body, area, body);
}

function blocks(object: AreaObject): boolean {
  return object.kind === "door" || (object.kind === "prop" && object.solid);
}
