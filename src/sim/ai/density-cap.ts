// A target faces only so many telegraphs that it cannot interrupt. The cap counts whom enemies mean to
// hit, not whom their shapes happen to cover. It is for the party's sake, and enemies show each other no such mercy.

import { abilityOf } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { entityById } from "../core/entities.ts";
import { type Entity, isFollower, isNpc, type Npc } from "../core/entity.ts";
import type { World } from "../core/world.ts";

export function countTelegraphs(world: World): void {
  for (const player of world.players) player.telegraphsFaced = 0;
  for (const follower of world.followers) follower.telegraphsFaced = 0;
  const { awakeEnemies } = world;
  for (let i = 0; i < awakeEnemies.length; i++) countTelegraph(world, awakeEnemies[i] as Npc);
}

/** Call it as an enemy begins a cast, so that those who step after it in this tick see it. */
export function countTelegraph(world: World, enemy: Npc): void {
  const target = isCappedTelegraph(enemy) && entityById(world, enemy.ai.target);
  if (target && isUnderProtection(target)) target.telegraphsFaced++;
}

export function isUnderProtection(target: Entity | undefined): boolean {
  return target !== undefined && (!isNpc(target) || isFollower(target));
}

/** A chain counts until its last lunge fires. */
export function isCappedTelegraph(enemy: Npc): boolean {
  const warning = enemy.phase === "telegraph" || (enemy.phase === "active" && enemy.cast.chainLeft > 0);
  return warning && abilityOf(enemy).capped;
}

export function isUnderCap(world: World, ability: Ability, target: Entity): boolean {
  return !ability.capped || target.telegraphsFaced < world.rules.ai.maxUninterruptibleTelegraphsPerTarget;
}
