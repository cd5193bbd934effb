// What a guard does with no one to fight.

import type { Enemy } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { TICK_HZ, TICK_SECS } from "../../math/time.ts";
import { directionTo, measure, newGap, type Point } from "../../math/vector.ts";
import { typeOf, type World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { isStalled, measureProgress, restartProgress } from "./progress.ts";

const ARRIVED = 0.05;
/** How long a guard jostles for a spot that its neighbours are standing on, before it calls that near enough. */
const JOSTLE_TICKS = TICK_HZ / 2;

const gap = newGap();

/** A guard that a wall keeps from its post takes up its watch where it stands. */
export function walkBack(world: World, enemy: Enemy): void {
  if (walkTo(world, enemy, enemy.post)) return;
  setMode(world, enemy, "dormant", NOBODY);
  enemy.patrolIndex = 0;
  pause(world, enemy);
}

export function patrol(world: World, enemy: Enemy): void {
  if (enemy.patrol.length === 0) return;
  if (world.tick < enemy.restUntilTick) {
    restartProgress(world, enemy);
    return;
  }
  const goal = enemy.patrolIndex === 0 ? enemy.post : (enemy.patrol[enemy.patrolIndex - 1] as Point);
  if (walkTo(world, enemy, goal)) return;
  enemy.patrolIndex = (enemy.patrolIndex + 1) % (enemy.patrol.length + 1);
  pause(world, enemy);
}

function pause(world: World, enemy: Enemy): void {
  enemy.restUntilTick = world.tick + world.rules.ticks.patrolPause;
  restartProgress(world, enemy);
}

/** False once it has arrived, or has got as close as it can. */
function walkTo(world: World, enemy: Enemy, goal: Point): boolean {
  measure(gap, enemy, goal);
  measureProgress(world, enemy, gap);
  const near = gap.length <= world.rules.ai.separationRadius;
  if (gap.length <= ARRIVED || isStalled(world, enemy)) return false;
  if (near && world.tick - enemy.closestTick >= JOSTLE_TICKS) return false;
  const speed = Math.min(typeOf(world, enemy).patrolSpeed, gap.length / TICK_SECS);
  directionTo(enemy.facing, enemy, goal);
  enemy.velocity.x = enemy.facing.x * speed;
  enemy.velocity.y = enemy.facing.y * speed;
  return true;
}
