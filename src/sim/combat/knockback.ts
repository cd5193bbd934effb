// However many hits land on an enemy in a tick, only the strongest pushes it.

import { isNpc, isPlayer } from "../abilities/sides.ts";
import type { Enemy } from "../enemy.ts";
import { type ActorId, NOBODY } from "../ids.ts";
import { knockbackModifier } from "../items/gear.ts";
import { copyPoint, directionTo, type Point } from "../math/vector.ts";
import { sweep } from "../movement/mover.ts";
import { shove } from "../movement/shove.ts";
import type { Player, Target } from "../player.ts";
import { attackOf, terrainAt, type World } from "../world.ts";
import { plotBlow } from "./blows.ts";

export function claimKnockback(world: World, attacker: Player, enemy: Enemy): void {
  const claim = world.rules.content.combat.knockbackDistance * knockbackModifier(world.rules, attacker.kit);
  if (stake(enemy, attacker.id, claim, attacker.swing.aim))
    directionTo(enemy.knockback.claimDirection, attacker, enemy);
}

/** The push of an enemy's or a pet's blow. `ticks` is how long it takes a player; an NPC's takes the usual time. */
export function throwBody(
  world: World,
  by: ActorId,
  body: Target,
  direction: Point,
  distance: number,
  ticks: number,
): void {
  if (distance === 0) return;
  if (isPlayer(body)) shove(world, body, direction, distance, Math.max(1, ticks));
  else if (isNpc(body)) stake(body, by, distance, direction);
}

/** Ties go to the lowest id, so the order of arrival decides nothing. True if this claim now leads. */
function stake({ knockback }: Enemy, by: ActorId, claim: number, direction: Point): boolean {
  if (claim < knockback.claim || (claim === knockback.claim && by > knockback.claimedBy)) return false;
  knockback.claim = claim;
  knockback.claimedBy = by;
  copyPoint(knockback.claimDirection, direction);
  return true;
}

export function applyKnockbacks(world: World): void {
  for (const enemy of world.enemies) if (enemy.knockback.claimedBy !== NOBODY) applyClaim(world, enemy);
  for (const pet of world.pets) if (pet.knockback.claimedBy !== NOBODY) applyClaim(world, pet);
}

function applyClaim(world: World, enemy: Enemy): void {
  const { knockback } = enemy;
  const ticks = world.rules.ticks.knockback;
  if (enemy.phase !== "dead" && !isLunging(world, enemy)) {
    knockback.step.x = (knockback.claimDirection.x * knockback.claim) / ticks;
    knockback.step.y = (knockback.claimDirection.y * knockback.claim) / ticks;
    knockback.ticksLeft = ticks;
  }
  knockback.claim = 0;
  knockback.claimedBy = NOBODY;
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
