// Enemies do not collide with each other. They push each other apart, and the mover does the rest.

import { paceOf } from "../abilities/effects.ts";
import { type Enemy, isAttacking } from "../enemy.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { TICK_SECS } from "../math/time.ts";
import { type Point, point } from "../math/vector.ts";
import { sweep } from "../movement/mover.ts";
import { isInPlay, terrainAt, typeOf, type World } from "../world.ts";
import { disperse, findNear, gather, gathered } from "./crowd.ts";

/** Bodies closer than this have no direction from one to the other worth trusting. */
const COINCIDENT = 0.01;
/** The share of a head-on push that also goes sideways. Without it a single file only presses together. */
const VEER = 0.25;

const personalSpace = { radius: 0.5 };
const push = point();
const tiebreak = point();
const step = point();

/** Moves the guards, or the pets. Each makes room only among its own kind. */
export function moveCrowd(world: World, enemies: readonly Enemy[]): void {
  if (enemies.length === 0) return;
  personalSpace.radius = world.rules.ai.separationRadius;
  gather(world, enemies);
  for (let place = 0; place < enemies.length; place++) {
    const enemy = enemies[place] as Enemy;
    // Neighbours push from where they were gathered, so this one may move before the next is pushed.
    if (givesWay(world, enemy)) addSeparation(world, enemy, place);
    if (enemy.velocity.x === 0 && enemy.velocity.y === 0) continue;
    const secs = enemy.effects.length === 0 ? TICK_SECS : TICK_SECS * paceOf(world, enemy);
    step.x = enemy.velocity.x * secs;
    step.y = enemy.velocity.y * secs;
    sweep(terrainAt(world, enemy.dock), enemy, step);
  }
  disperse(world, enemies);
}

/** No push ever bends a blow that is under way, or a line that has been shown. */
function givesWay(world: World, enemy: Enemy): boolean {
  if (enemy.dummy || enemy.phase === "dead" || !isInPlay(world, enemy.dock)) return false;
  if (!isAttacking(enemy)) return true;
  return world.rules.ai.separationWhileAttacking > 0 && (enemy.phase === "recovery" || !enemy.blow.locked);
}

function addSeparation(world: World, enemy: Enemy, place: number): void {
  const { ai } = world.rules;
  sumPushes(world, enemy, place);
  if (push.x === 0 && push.y === 0) return;
  const { velocity } = enemy;
  const { moveSpeed, patrolSpeed, give } = typeOf(world, enemy);
  const veer = velocity.x * push.x + velocity.y * push.y < 0 ? VEER : 0;
  velocity.x += (push.x + push.y * veer) * ai.separationStrength * give;
  velocity.y += (push.y - push.x * veer) * ai.separationStrength * give;
  // A crowd never moves a body faster than its own legs could.
  const topSpeed = Math.max(moveSpeed, patrolSpeed);
  const speed = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
  const scale =
    (speed > topSpeed ? topSpeed / speed : 1) * (isAttacking(enemy) ? ai.separationWhileAttacking : 1);
  velocity.x *= scale;
  velocity.y *= scale;
}

/** Inverse to distance, and fading to nothing at the radius so that bodies settle rather than shudder. */
function sumPushes(world: World, enemy: Enemy, place: number): void {
  const count = findNear(world, enemy, personalSpace);
  const { near, xs, ys } = gathered;
  push.x = 0;
  push.y = 0;
  for (let i = 0; i < count; i++) {
    const other = near[i] as number;
    if (other === place) continue;
    const dx = enemy.x - (xs[other] as number);
    const dy = enemy.y - (ys[other] as number);
    const gap = Math.sqrt(dx * dx + dy * dy);
    const strength = personalSpace.radius / Math.max(gap, COINCIDENT) - 1;
    if (gap < COINCIDENT) tiebreakDirection(tiebreak, enemy.index);
    push.x += (gap < COINCIDENT ? tiebreak.x : dx / gap) * strength;
    push.y += (gap < COINCIDENT ? tiebreak.y : dy / gap) * strength;
  }
}

/** The way that a body leaves a spot that it shares. No two indices get the same one. */
export function tiebreakDirection(out: Point, index: number): void {
  directionAt(out, index * GOLDEN_TURN);
}
