// What enemies and pets do to others waits for the drain, so that the order in which they step decides nothing.

import type { EnemyAttack } from "../../content/rules.ts";
import type { Action } from "../../content/tactical/schema/ability.ts";
import { landActions } from "../abilities/actions.ts";
import { withPower } from "../abilities/effects.ts";
import { isPlayer, isUp } from "../abilities/sides.ts";
import type { Enemy } from "../enemy.ts";
import { copyPoint, directionTo, type Point, point } from "../math/vector.ts";
import type { Target } from "../player.ts";
import { itemAt, take } from "../pool.ts";
import type { World } from "../world.ts";
import { throwBody } from "./knockback.ts";
import { announceStates } from "./life.ts";
import { harm } from "./wounds.ts";

export interface PendingDamage {
  attacker: Enemy | null;
  victim: Target | null;
  /** A flat attack, or else the actions of an ability. */
  attack: EnemyAttack | null;
  actions: readonly Action[] | null;
  /** The way that it would throw the victim. */
  direction: Point;
}

function blankDamage(): PendingDamage {
  return { attacker: null, victim: null, attack: null, actions: null, direction: point() };
}

/** Notes a blow for the drain to apply. False if the target is dashing through it. */
export function queueDamage(world: World, enemy: Enemy, attack: EnemyAttack, target: Target): boolean {
  const dodged = isPlayer(target) && world.tick <= target.invulnerableUntilTick;
  if (!attack.harmless && (dodged || target.hp === 0)) return false;
  const pending = queue(world, enemy, target, attack.ability?.onHit ?? null);
  pending.attack = attack;
  const thrown = attack.shape === "thrownPoint" && !attack.ability?.direct;
  directionTo(pending.direction, thrown ? enemy.blow.to : enemy, target);
  return true;
}

export function queueOnSelf(world: World, enemy: Enemy, actions: readonly Action[]): void {
  if (actions.length > 0) queue(world, enemy, enemy, actions);
}

function queue(world: World, enemy: Enemy, victim: Target, actions: PendingDamage["actions"]): PendingDamage {
  const pending = take(world.pendingDamage, blankDamage);
  pending.attacker = enemy;
  pending.victim = victim;
  pending.actions = actions;
  copyPoint(pending.direction, enemy.blow.direction);
  return pending;
}

export function applyEnemyDamage(world: World): void {
  if (world.pendingDamage.count === 0) return;
  for (let i = 0; i < world.pendingDamage.count; i++) {
    const { attacker, victim, attack, actions, direction } = itemAt(world.pendingDamage, i);
    if (!attacker || !victim) continue;
    // An earlier blow of this tick may have felled them.
    if (!isUp(victim) && !attack?.harmless) continue;
    if (actions) landActions(world, attacker, victim, actions, direction);
    else if (attack) absorb(world, attacker, victim, attack, direction);
  }
  world.pendingDamage.count = 0;
  announceStates(world);
}

function absorb(world: World, attacker: Enemy, victim: Target, attack: EnemyAttack, direction: Point): void {
  harm(world, attacker.id, victim, withPower(world, attacker, attack.damage), "blow");
  if (isUp(victim))
    throwBody(world, attacker.id, victim, direction, attack.knockbackDistance, attack.knockbackTicks);
}
