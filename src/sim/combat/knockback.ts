// However many hits land on an enemy in a tick, only the strongest pushes it.

import type { Enemy } from "../enemy.ts";
import { NOBODY } from "../ids.ts";
import { knockbackModifier } from "../items/gear.ts";
import { copyPoint, directionTo } from "../math/vector.ts";
import { sweep } from "../movement/mover.ts";
import type { Player } from "../player.ts";
import { attackOf, terrainAt, type World } from "../world.ts";
import { plotBlow } from "./blows.ts";

/** Ties go to the lowest player id, so the order of arrival decides nothing. */
export function claimKnockback(world: World, attacker: Player, enemy: Enemy): void {
  const { knockback } = enemy;
  const claim = world.rules.content.combat.knockbackDistance * knockbackModifier(world.rules, attacker.kit);
  if (claim < knockback.claim || (claim === knockback.claim && attacker.id > knockback.claimedBy)) return;
  knockback.claim = claim;
  knockback.claimedBy = attacker.id;
  copyPoint(knockback.claimDirection, attacker.swing.aim);
  directionTo(knockback.claimDirection, attacker, enemy);
}

export function applyKnockbacks(world: World): void {
  const ticks = world.rules.ticks.knockback;
  for (const enemy of world.enemies) {
    const { knockback } = enemy;
    if (knockback.claimedBy === NOBODY) continue;
    if (enemy.phase !== "dead" && !isLunging(world, enemy)) {
      knockback.step.x = (knockback.claimDirection.x * knockback.claim) / ticks;
      knockback.step.y = (knockback.claimDirection.y * knockback.claim) / ticks;
      knockback.ticksLeft = ticks;
    }
    knockback.claim = 0;
    knockback.claimedBy = NOBODY;
  }
}

/** A lunge keeps to the line that it showed, whatever hits it. */
function isLunging(world: World, enemy: Enemy): boolean {
  return enemy.phase === "active" && attackOf(world, enemy).shape === "lunge";
}

export function slideFromKnockback(world: World, enemy: Enemy): void {
  if (enemy.knockback.ticksLeft === 0) return;
  enemy.knockback.ticksLeft--;
  sweep(terrainAt(world, enemy.dock), enemy, enemy.knockback.step);
  if (!enemy.blow.locked) return;
  const attack = attackOf(world, enemy);
  if (enemy.phase === "telegraph") plotBlow(world, enemy, attack);
  // A push ends the short step that follows an arc.
  else if (attack.shape === "arc") copyPoint(enemy.blow.to, enemy);
}
