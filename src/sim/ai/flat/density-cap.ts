// A target faces only so many telegraphs that it cannot interrupt. The cap counts whom enemies mean to
// hit, not whom their shapes happen to cover.

import type { Enemy } from "../../enemy.ts";
import type { ActorId } from "../../ids.ts";
import { add, itemAt, newPool, type Pool } from "../../pool.ts";
import { attackOf, type World } from "../../world.ts";

const BUCKETS = 64;

/** The target of each capped telegraph, in buckets by its id. Rebuilt at the start of each AI step. */
const claims = Array.from({ length: BUCKETS }, () => newPool<ActorId>());
const claimed = newPool<Pool<ActorId>>();

function claimsOn(target: ActorId): Pool<ActorId> {
  return claims[(target >> 1) % BUCKETS] as Pool<ActorId>;
}

export function countTelegraphs(world: World): void {
  while (claimed.count > 0) itemAt(claimed, --claimed.count).count = 0;
  for (const enemy of world.enemies) claimPlace(world, enemy);
}

/** Counts an enemy's telegraph at once, so that those who step after it in this tick see it. */
export function claimPlace(world: World, enemy: Enemy): void {
  if (!holdsPlace(world, enemy)) return;
  add(claimsOn(enemy.target), enemy.target);
  add(claimed, claimsOn(enemy.target));
}

/** A chain holds its place until its last lunge fires. */
export function holdsPlace(world: World, enemy: Enemy): boolean {
  const warning = enemy.phase === "telegraph" || (enemy.phase === "active" && enemy.blow.chainLeft > 0);
  return warning && attackOf(world, enemy).capped;
}

export function hasRoomOn(world: World, target: ActorId): boolean {
  let count = 0;
  const bucket = claimsOn(target);
  for (let i = 0; i < bucket.count; i++) if (itemAt(bucket, i) === target) count++;
  return count < world.rules.ai.maxUninterruptibleTelegraphsPerTarget;
}
