// Whom an NPC notices, whichever brain it has.

import type { Senses } from "../core/definitions/brain.ts";
import { entityById } from "../core/entities.ts";
import { brainOf, type Entity, isFollower, isTactical, type Npc } from "../core/entity.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import { findNear, foesOf, isInGroups } from "../core/neighbours.ts";
import { keepIf, type Pool } from "../core/pool.ts";
import type { World } from "../core/world.ts";
import { hasLineOfSight } from "../map/line-of-sight.ts";
import { within } from "../math/vector.ts";

export function sensesOf(world: World, npc: Npc): Senses {
  if (!isTactical(npc)) return world.rules.ai.senses;
  return isFollower(npc) ? brainOf(npc).followerSenses : brainOf(npc).senses;
}

/** The foes that it senses, among those that its leash would let it chase. Good until the world's next search. */
export function foesNoticed(world: World, npc: Npc): Pool<Entity> {
  const reach = Math.ceil(sensesOf(world, npc).radius);
  return keepIf(findNear(world, npc.area, npc, reach, foesOf(npc)), notices, world, npc);
}

function notices(world: World, npc: Npc, foe: Entity): boolean {
  const { radius, leash } = sensesOf(world, npc);
  if (!within(npc, foe, radius) || !within(npc.ai.post, foe, leash)) return false;
  return !world.rules.ai.needsSight || hasLineOfSight(npc.area.terrain, npc, foe);
}

/** The foe of that id, if it can still be fought: on its feet as this tick began, and in the NPC's area. */
export function findFoe(world: World, npc: Npc, id: EntityId): Entity | undefined {
  const foe = id === NOBODY ? undefined : entityById(world, id);
  return foe?.area === npc.area && isInGroups(world, foe, foesOf(npc)) ? foe : undefined;
}
