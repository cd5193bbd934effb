// Where each of the four shapes of attack is aimed, and whom it hurts.

import type { EnemyAttack } from "../../content/rules.ts";
import { alliesOf, foesOf, type Roster } from "../abilities/sides.ts";
import { findNear, gathered } from "../ai/crowd.ts";
import type { Enemy } from "../enemy.ts";
import {
  copyPoint,
  directionTo,
  distanceToSegment,
  EDGE,
  measure,
  newGap,
  type Point,
  point,
  within,
} from "../math/vector.ts";
import { type Body, clearRun, touches } from "../movement/mover.ts";
import type { Target } from "../player.ts";
import { terrainAt, type World } from "../world.ts";
import { alignment, inArc } from "./arc.ts";
import { queueDamage, queueOnSelf } from "./enemy-damage.ts";

const start: Body = { x: 0.5, y: 0.5, radius: 0.5 };
const heading = point();
const gap = newGap();
/** Two large bodies that touch, and a stride that one of them has taken since they were gathered. */
const ELBOWS = { radius: 2 };

/** Runs on each tick of a telegraph. A lunge fixes its line shortly before it fires, and the rest at once. */
export function aimBlow(world: World, enemy: Enemy, attack: EnemyAttack): void {
  const { blow } = enemy;
  // A direct ability follows its target to the last.
  if (blow.locked && !attack.ability?.direct) return;
  directionTo(enemy.facing, enemy, enemy.look);
  if (attack.shape === "lunge" && enemy.phaseEndsTick - world.tick > attack.aimLockTicks) return;
  blow.locked = true;
  copyPoint(blow.direction, enemy.facing);
  copyPoint(blow.to, enemy.look);
  plotBlow(world, enemy, attack);
}

/** Works out where the blow ends from where the body is. A push during the telegraph moves it along. */
export function plotBlow(world: World, enemy: Enemy, attack: EnemyAttack): void {
  const { blow } = enemy;
  if (attack.shape === "thrownPoint") return;
  measure(gap, enemy, enemy.look);
  const room = gap.length - enemy.radius - world.rules.content.movement.radius;
  const travel = attack.shape === "lunge" ? attack.travel : Math.max(0, Math.min(attack.travel, room));
  blow.to.x = enemy.x + blow.direction.x * travel;
  blow.to.y = enemy.y + blow.direction.y * travel;
  clearRun(terrainAt(world, enemy.dock), enemy, blow.to);
}

/** Runs on each tick of a lunge. The next one is aimed from where this one will end. */
export function aimChain(world: World, enemy: Enemy, attack: EnemyAttack): void {
  const { blow } = enemy;
  const ticksLeft = enemy.phaseEndsTick - world.tick;
  if (blow.chainLeft === 0 || blow.chainLocked || ticksLeft > attack.chainTelegraphTicks) return;
  blow.chainTelegraph = true;
  if (ticksLeft > attack.aimLockTicks) return;
  blow.chainLocked = true;
  copyPoint(start, blow.to);
  start.radius = enemy.radius;
  copyPoint(heading, blow.direction);
  directionTo(heading, start, enemy.look);
  blow.chainTo.x = start.x + heading.x * attack.travel;
  blow.chainTo.y = start.y + heading.y * attack.travel;
  clearRun(terrainAt(world, enemy.dock), start, blow.chainTo);
}

export function takeChainAim(enemy: Enemy): void {
  const { blow } = enemy;
  blow.chainLeft--;
  blow.chainTelegraph = false;
  blow.chainLocked = false;
  copyPoint(blow.to, blow.chainTo);
  directionTo(blow.direction, enemy, blow.to);
  copyPoint(enemy.facing, blow.direction);
}

/** The moment that a telegraph fills. */
export function fireBlow(world: World, enemy: Enemy, attack: EnemyAttack): void {
  enemy.blow.touchedCount = 0;
  // A blow that moves the body runs straight, so it takes over from any push.
  if (attack.travel > 0) enemy.knockback.ticksLeft = 0;
  const { items, count } = reachOf(world, enemy, attack);
  for (let i = 0; i < count; i++) {
    const target = items[i] as Target;
    if (target.dock === enemy.dock && covers(world, enemy, attack, target))
      queueDamage(world, enemy, attack, target);
  }
  if (attack.ability) queueOnSelf(world, enemy, attack.ability.onFire);
  carryBlow(world, enemy, attack);
}

function reachOf(world: World, enemy: Enemy, attack: EnemyAttack): Roster {
  return attack.harmless ? alliesOf(world, enemy) : foesOf(world, enemy);
}

function covers(world: World, enemy: Enemy, attack: EnemyAttack, target: Target): boolean {
  if (attack.ability?.direct) return target.id === enemy.blow.target;
  switch (attack.shape) {
    case "arc":
      return inArc(attack, enemy, enemy.blow.direction, target, world.rules.content.movement);
    case "thrownPoint":
      return within(enemy.blow.to, target, attack.radius);
    case "slamCircle":
      return within(enemy, target, attack.radius);
    case "lunge":
      return false;
  }
}

/** Runs on each active tick: moves the body along its line, and lets a lunge hurt what it touches. */
export function carryBlow(world: World, enemy: Enemy, attack: EnemyAttack): void {
  if (attack.travel === 0) return;
  if (attack.shape === "arc" && isBehindAnother(world, enemy)) copyPoint(enemy.blow.to, enemy);
  copyPoint(start, enemy);
  const stride = attack.travel / attack.activeTicks;
  measure(gap, enemy, enemy.blow.to);
  if (gap.length <= stride + EDGE) {
    copyPoint(enemy, enemy.blow.to);
  } else {
    enemy.x += enemy.blow.direction.x * stride;
    enemy.y += enemy.blow.direction.y * stride;
  }
  // A lunge that a wall has stopped is spent.
  if (attack.shape === "lunge" && (start.x !== enemy.x || start.y !== enemy.y))
    touch(world, enemy, attack, start);
}

/** Attackers do not give way, so steps that all lead to one target would otherwise pile them up. */
function isBehindAnother(world: World, enemy: Enemy): boolean {
  for (let i = findNear(world, enemy, ELBOWS) - 1; i >= 0; i--) {
    const other = world.enemies[gathered.near[i] as number] as Enemy;
    if (other === enemy) continue;
    if (touches(enemy, other) && alignment(enemy, enemy.blow.direction, other) > 0) return true;
  }
  return false;
}

function touch(world: World, enemy: Enemy, attack: EnemyAttack, from: Point): void {
  const { blow } = enemy;
  const { items, count } = reachOf(world, enemy, attack);
  for (let i = 0; i < count; i++) {
    const target = items[i] as Target;
    if (target.dock !== enemy.dock) continue;
    if (distanceToSegment(target, from, enemy) > enemy.radius + target.radius + EDGE) continue;
    const earlier = blow.touched.indexOf(target.id);
    if (earlier >= 0 && earlier < blow.touchedCount) continue;
    if (queueDamage(world, enemy, attack, target)) blow.touched[blow.touchedCount++] = target.id;
  }
}
