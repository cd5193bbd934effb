// There are two sides: the party, which is the players and their pets, and everything that guards a land.

import type { Enemy } from "../enemy.ts";
import { type ActorId, isPlayerId, NOBODY } from "../ids.ts";
import { isStanding, type Player, type Target } from "../player.ts";
import { playerById, typeOf, type World } from "../world.ts";

/** Its first `count` items are one side's bodies, on every island. The guards' include their dead. */
export interface Roster {
  readonly items: readonly Target[];
  readonly count: number;
}

const guards: { items: readonly Target[]; count: number } = { items: [], count: 0 };

export function isNpc(body: Target): body is Enemy {
  return !isPlayerId(body.id);
}

export function isPlayer(body: Target): body is Player {
  return isPlayerId(body.id);
}

export function isPet(npc: Enemy): boolean {
  return npc.owner !== NOBODY;
}

export function isUp(body: Target): boolean {
  return isPlayer(body) ? isStanding(body) : body.hp > 0;
}

export function bodyById(world: World, id: ActorId): Target | undefined {
  return isPlayerId(id) ? playerById(world, id) : world.npcs.get(id);
}

/** The body of that id, if it is on its feet and on the NPC's own island. */
export function findStanding(world: World, npc: Enemy, id: ActorId): Target | undefined {
  const body = id === NOBODY ? undefined : bodyById(world, id);
  return body?.dock === npc.dock && isUp(body) ? body : undefined;
}

export function fullHealth(world: World, body: Target): number {
  return isNpc(body) ? typeOf(world, body).hp : world.rules.content.combat.maxHp;
}

export function healthShare(world: World, body: Target): number {
  return body.hp / fullHealth(world, body);
}

export function foesOf(world: World, npc: Enemy): Roster {
  return isPet(npc) ? guardsOf(world) : world.targets;
}

export function alliesOf(world: World, npc: Enemy): Roster {
  return isPet(npc) ? world.targets : guardsOf(world);
}

function guardsOf({ enemies }: World): Roster {
  guards.items = enemies;
  guards.count = enemies.length;
  return guards;
}
