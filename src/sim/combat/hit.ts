// A hit on one body, whatever has brought it there.

import { type QueuedActions, queueActions } from "../core/action-queue.ts";
import type { Area } from "../core/area.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { type Entity, isStanding, type Npc } from "../core/entity.ts";
import type { EntityId } from "../core/ids.ts";
import { alliesOf, foesOf } from "../core/neighbours.ts";
import type { World } from "../core/world.ts";
import { hasLineOfSight } from "../map/line-of-sight.ts";
import type { Point } from "../math/vector.ts";
import { isRevivable } from "./death.ts";
import { isAwaited } from "./presence.ts";

/** Queues an ability's actions on a body, and returns their entry. Returns nothing if the body evades it. */
export function queueHit(
  world: World,
  source: EntityId,
  ability: Ability,
  target: Entity,
): QueuedActions | undefined {
  if (!ability.harmless && (world.tick <= target.evadesUntilTick || isAwaited(target))) return undefined;
  const hit = queueActions(world.actions, source, target, ability.onHit);
  hit.reachesFallen = ability.harmless;
  return hit;
}

/** Call it once for a cast that has reached anybody. A player who has fallen in this tick still wears their weapon. */
export function queueLanding(world: World, caster: Entity, { onLand }: Ability): void {
  if (onLand.length > 0) queueActions(world.actions, caster.id, caster, onLand).reachesFallen = true;
}

export function groupsReached(caster: Entity, ability: Ability): number {
  return ability.harmless ? alliesOf(caster) : foesOf(caster);
}

/** Only a revive is for the fallen, and one that does nothing else is for nobody else. A player who has died is past one. */
export function isFitFor({ intents }: Ability, body: Entity): boolean {
  if (isStanding(body)) return intents.length !== 1 || intents[0] !== "revive";
  return intents.includes("revive") && (body.phase === "downed" || isRevivable(body));
}

/** Whether walls would let one body's attack through to another. */
export function hasLineOfFire(world: World, from: Entity, to: Entity): boolean {
  return from.area === to.area && isClearLine(world, from.area, from, to);
}

export function isClearLine(world: World, { terrain }: Area, from: Point, to: Point): boolean {
  return !world.rules.combat.wallsStopAttacks || hasLineOfSight(terrain, from, to);
}

/** As `hasLineOfFire`, for a brain that is choosing where to stand. Walls stop a projectile in every game. */
export function hasShot(world: World, npc: Npc, target: Entity): boolean {
  return npc.area === target.area && hasShotFrom(world, npc, npc, target);
}

export function hasShotFrom(world: World, { area, type }: Npc, from: Point, to: Point): boolean {
  return type.shoots ? hasLineOfSight(area.terrain, from, to) : isClearLine(world, area, from, to);
}

/** How much wider than a player a body is. A cast on it reaches that much further. */
export function girthOf(world: World, target: Entity): number {
  return Math.max(0, target.radius - world.rules.player.radius);
}
