// Enemies do not collide with each other. They push each other apart, and the mover does the rest.

import { paceOf } from "../abilities/effects.ts";
import { type Enemy, isAttacking } from "../enemy.ts";
import { directionAt, GOLDEN_TURN } from "../math/angle.ts";
import { TICK_SECS } from "../math/time.ts";
import { type Point, point } from "../math/vector.ts";
import { sweep } from "../movement/mover.ts";
import { isInPlay, siteAt, typeOf, type World } from "../world.ts";
import { END, squareOf } from "./crowd.ts";

/** Bodies closer than this have no direction from one to the other worth trusting. */
const COINCIDENT = 0.01;
/** The share of a head-on push that also goes sideways. Without it a single file only presses together. */
const VEER = 0.25;

/** The links of every crowd's lists. Ticks never overlap, so all worlds can share it. */
let next = new Int32Array(64);
const push = point();
const tiebreak = point();
const step = point();

/** Moves the guards, or the pets. Each makes room only among its own kind. */
export function moveCrowd(world: World, enemies: readonly Enemy[]): void {
  if (next.length < enemies.length) next = new Int32Array(enemies.length * 2);
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i] as Enemy;
    if (enemy.phase === "dead") continue;
    const { crowd } = siteAt(world, enemy.dock);
    const square = squareOf(crowd, enemy);
    next[i] = crowd.first[square] ?? END;
    crowd.first[square] = i;
  }
  for (const enemy of enemies) if (givesWay(world, enemy)) addSeparation(world, enemies, enemy);
  for (const enemy of enemies) {
    const { crowd, layout } = siteAt(world, enemy.dock);
    crowd.first[squareOf(crowd, enemy)] = END;
    if (enemy.velocity.x === 0 && enemy.velocity.y === 0) continue;
    const secs = enemy.effects.length === 0 ? TICK_SECS : TICK_SECS * paceOf(world, enemy);
    step.x = enemy.velocity.x * secs;
    step.y = enemy.velocity.y * secs;
    sweep(layout.terrain, enemy, step);
  }
}

/** No push ever bends a blow that is under way, or a line that has been shown. */
function givesWay(world: World, enemy: Enemy): boolean {
  if (enemy.dummy || enemy.phase === "dead" || !isInPlay(world, enemy.dock)) return false;
  if (!isAttacking(enemy)) return true;
  return world.rules.ai.separationWhileAttacking > 0 && (enemy.phase === "recovery" || !enemy.blow.locked);
}

function addSeparation(world: World, enemies: readonly Enemy[], enemy: Enemy): void {
  const { ai } = world.rules;
  const { crowd } = siteAt(world, enemy.dock);
  const centre = squareOf(crowd, enemy);
  push.x = 0;
  push.y = 0;
  for (let row = centre - crowd.columns; row <= centre + crowd.columns; row += crowd.columns) {
    for (let square = row - 1; square <= row + 1; square++) {
      for (let i = crowd.first[square] ?? END; i !== END; i = next[i] ?? END) {
        const other = enemies[i] as Enemy;
        if (other !== enemy) addPush(world, enemy, other);
      }
    }
  }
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
function addPush(world: World, enemy: Enemy, other: Enemy): void {
  const radius = world.rules.ai.separationRadius;
  const dx = enemy.x - other.x;
  const dy = enemy.y - other.y;
  const gapSquared = dx * dx + dy * dy;
  if (gapSquared >= radius * radius) return;
  const gap = Math.sqrt(gapSquared);
  const strength = radius / Math.max(gap, COINCIDENT) - 1;
  if (gap < COINCIDENT) tiebreakDirection(tiebreak, enemy.index);
  push.x += (gap < COINCIDENT ? tiebreak.x : dx / gap) * strength;
  push.y += (gap < COINCIDENT ? tiebreak.y : dy / gap) * strength;
}

/** The way that a body leaves a spot that it shares. No two indices get the same one. */
export function tiebreakDirection(out: Point, index: number): void {
  directionAt(out, index * GOLDEN_TURN);
}
