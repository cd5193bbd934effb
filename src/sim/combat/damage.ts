// Every point of damage is applied here, whoever deals it, to whom and by what means.

import type { QueuedActions } from "../core/action-queue.ts";
import type { Action } from "../core/definitions/action.ts";
import { type Entity, isFollower, isNpc, isPlayer, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import type { EntityId } from "../core/ids.ts";
import { afterArmor, powerOf } from "../core/status.ts";
import { NEUTRAL_TEAM } from "../core/teams.ts";
import type { World } from "../core/world.ts";
import { roundedProduct, toSixPlaces } from "../math/rounding.ts";
import { kill } from "./death.ts";
import { fall } from "./downed.ts";
import { afterWornArmor, weaponDamage, weaponModifier, wear } from "./gear.ts";
import { raiseThreatEvent } from "./health.ts";
import { isAwaited } from "./presence.ts";
import { stopReviving } from "./revive.ts";
import { beginStaggerIfDue, fillMeter } from "./stagger.ts";

/** The victim must be on its feet. The pulse of an effect neither staggers nor wears armour. */
export function applyDamage(
  world: World,
  source: EntityId,
  victim: Entity,
  dealt: number,
  cause: "hit" | "pulse",
): void {
  if (isImmune(victim)) return;
  const damage = damageTaken(world, victim, dealt);
  victim.hp = Math.max(0, victim.hp - damage);
  victim.lastHurtTick = world.tick;
  if (isPlayer(victim)) {
    if (victim.hp === 0) fall(world, victim);
    announcePartyDamage(world, source, victim, damage);
    if (cause === "hit") wear(world, victim, "armor");
    stopReviving(world, victim, "reviverDamaged");
  } else if (isNpc(victim)) {
    if (isFollower(victim)) announcePartyDamage(world, source, victim, damage);
    else announceEnemyDamage(world, source, victim, damage, cause === "hit" && fillMeter(world, victim));
    if (victim.hp === 0) kill(world, victim, source);
    else beginStaggerIfDue(world, victim);
  }
  raiseThreatEvent(world, cause, source, victim, damage);
}

/** What an ability's hit deals, before its victim's armour. Its caster may have left the world by then. */
export function damageDealt(
  world: World,
  { boost, isSettled }: QueuedActions,
  caster: Entity | undefined,
  { amount, unarmed }: Action<"damage">,
): number {
  if (caster && unarmed) return roundedProduct(weaponDamage(world, caster, amount), powerOf(world, caster));
  const factor = caster && !isSettled ? boost * strengthOf(world, caster) : boost;
  return factor === 1 ? amount : roundedProduct(amount, toSixPlaces(factor));
}

/** What multiplies the knockback of a hit. */
export function forceOf(world: World, hit: QueuedActions, caster: Entity | undefined): number {
  return hit.isSettled ? hit.force : weaponModifier(world, caster, "knockbackModifier");
}

/** What its power and its weapon multiply the damage of its abilities by. */
export function strengthOf(world: World, caster: Entity): number {
  return powerOf(world, caster) * weaponModifier(world, caster, "damageModifier");
}

export function isImmune(body: Entity): boolean {
  return isAwaited(body) || body.team === NEUTRAL_TEAM;
}

export function damageTaken(world: World, victim: Entity, dealt: number): number {
  return afterWornArmor(world, victim, afterArmor(world, victim, dealt));
}

function announcePartyDamage(world: World, source: EntityId, victim: Entity, damage: number): void {
  const event = emit(world.events, "damageAbsorbed");
  event.attacker = source;
  event.victim = victim.id;
  event.damage = damage;
  event.downed = victim.phase === "downed";
  event.dead = victim.hp === 0 && !event.downed;
}

function announceEnemyDamage(
  world: World,
  source: EntityId,
  victim: Npc,
  damage: number,
  staggered: boolean,
): void {
  const event = emit(world.events, "swingLanded");
  event.attacker = source;
  event.victim = victim.id;
  event.damage = damage;
  event.lethal = victim.hp === 0;
  event.staggerFired = staggered;
}
