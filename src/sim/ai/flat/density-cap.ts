// A target faces only so many telegraphs that it cannot interrupt. The cap counts whom enemies mean to
// hit, not whom their shapes happen to cover.

import type { Enemy } from "../../enemy.ts";
import type { ActorId } from "../../ids.ts";
import { add, itemAt, newPool } from "../../pool.ts";
import { attackOf, type World } from "../../world.ts";

/** The target of each capped telegraph. Rebuilt at the start of each AI step. */
const claims = newPool<ActorId>();

export function countTelegraphs(world: World): void {
  claims.count = 0;
  for (const enemy of world.enemies) claimPlace(world, enemy);
}

/** Counts an enemy's telegraph at once, so that those who step after it in this tick see it. */
export function claimPlace(world: World, enemy: Enemy): void {
  if (holdsPlace(world, enemy)) add(claims, enemy.target);
}

/** A chain holds its place until its last lunge fires. */
export function holdsPlace(world: World, enemy: Enemy): boolean {
  const warning = enemy.phase === "telegraph" || (enemy.phase === "active" && enemy.blow.chainLeft > 0);
  return warning && attackOf(world, enemy).capped;
}

export function hasRoomOn(world: World, target: ActorId): boolean {
  let count = 0;
  for (let i = 0; i < claims.count; i++) if (itemAt(claims, i) === target) count++;
  return count < world.rules.ai.maxUninterruptibleTelegraphsPerTarget;
}
