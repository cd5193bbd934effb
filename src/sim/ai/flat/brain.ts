// One machine for every flat enemy. The types differ only in data.
//
//   dormant ─sees a target─► aggro ─gives up─► return ─reaches its post─► dormant
//   A hit leads to aggro from any of them.

import { leashReset } from "../../combat/boundary.ts";
import { type Enemy, isAttacking } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { copyPoint, within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import { attackOf, type World } from "../../world.ts";
import { findTarget, noticeTarget, setMode } from "../senses.ts";
import { fight } from "./fight.ts";
import { isStalled, restartProgress } from "./progress.ts";
import { patrol, walkBack } from "./rounds.ts";

export function think(world: World, enemy: Enemy): void {
  if (enemy.phase === "dead") {
    setMode(world, enemy, "dead", NOBODY);
    return;
  }
  if (enemy.dummy) return;
  if (isAttacking(enemy)) {
    followThrough(world, enemy);
    return;
  }
  const target = chooseTarget(world, enemy);
  if (enemy.phase === "stagger") restartProgress(world, enemy);
  else if (target) fight(world, enemy, target);
  else if (enemy.mode === "return") walkBack(world, enemy);
  else if (enemy.mode === "dormant") patrol(world, enemy);
}

/** An attack is seen through: the brain keeps its eye on the target, and decides nothing until it ends. */
function followThrough(world: World, enemy: Enemy): void {
  const target = findTarget(world, enemy, enemy.target);
  if (target) copyPoint(enemy.look, target);
  enemy.cooldownEndsTick = world.tick + 1 + attackOf(world, enemy).cooldownTicks;
  restartProgress(world, enemy);
}

function chooseTarget(world: World, enemy: Enemy): Target | undefined {
  if (enemy.answeredHitTick !== enemy.lastHitTick) {
    enemy.answeredHitTick = enemy.lastHitTick;
    const attacker = findTarget(world, enemy, enemy.lastHitBy);
    // Even if the attacker has fallen, a guard is not healed in the tick after a hit.
    return attacker ? engage(world, enemy, attacker) : findTarget(world, enemy, enemy.target);
  }
  if (enemy.mode === "return") return undefined;

  const current = findTarget(world, enemy, enemy.target);
  if (current && !isLeashed(world, enemy, current) && !isStalled(world, enemy)) return current;
  const noticed = current ? undefined : noticeTarget(world, enemy);
  if (noticed) return engage(world, enemy, noticed);
  if (enemy.mode === "aggro") giveUp(world, enemy);
  return undefined;
}

function engage(world: World, enemy: Enemy, target: Target): Target {
  setMode(world, enemy, "aggro", target.id);
  restartProgress(world, enemy);
  return target;
}

/** Recent hits hold the leash off. Otherwise a fight that drifts past it would heal the guard between blows. */
function isLeashed(world: World, enemy: Enemy, target: Target): boolean {
  if (world.tick - enemy.lastHitTick <= world.rules.ticks.leashHold) return false;
  return !within(enemy.post, target, world.rules.ai.leashRadius);
}

function giveUp(world: World, enemy: Enemy): void {
  setMode(world, enemy, "return", NOBODY);
  leashReset(world, enemy);
  restartProgress(world, enemy);
}
