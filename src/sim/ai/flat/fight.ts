import { enterTelegraph } from "../../combat/boundary.ts";
import type { EnemyAttack, EnemyType } from "../../content/rules.ts";
import { type Enemy, NO_ATTACK } from "../../enemy.ts";
import { copyPoint, directionTo, distance, point, within } from "../../math/vector.ts";
import { clearRun } from "../../movement/mover.ts";
import type { Target } from "../../player.ts";
import { terrainAt, typeOf, type World } from "../../world.ts";
import { claimPlace, hasRoomOn } from "./density-cap.ts";
import { measureProgress, restartProgress } from "./progress.ts";

/** An enemy that is waiting to attack stops this far short of touching its target. */
const ELBOW_ROOM = 0.35;
/** It slows over this last stretch, so that a neighbour's push finds a balance instead of a shudder. */
const EASING = 0.25;

const runEnd = point();

/** Attacks if it can, and otherwise moves to where it could. Steering never delays an attack. */
export function fight(world: World, enemy: Enemy, target: Target): void {
  const type = typeOf(world, enemy);
  copyPoint(enemy.look, target);
  directionTo(enemy.facing, enemy, target);

  let inRange = false;
  let chosen = NO_ATTACK;
  for (let i = 0; i < type.attacks.length && chosen === NO_ATTACK; i++) {
    const attack = type.attacks[i] as EnemyAttack;
    if (!reaches(world, enemy, attack, target)) continue;
    inRange = true;
    if (world.tick >= enemy.cooldownEndsTick && (!attack.capped || hasRoomOn(world, target.id))) chosen = i;
  }
  if (inRange) restartProgress(world, enemy);
  else measureProgress(world, enemy, target);

  if (chosen !== NO_ATTACK) {
    enterTelegraph(world, enemy, chosen);
    claimPlace(world, enemy);
    return;
  }
  enemy.spacing = spacingFor(world, enemy, type, target, inRange);
  enemy.velocity.x = enemy.facing.x * type.moveSpeed * enemy.spacing;
  enemy.velocity.y = enemy.facing.y * type.moveSpeed * enemy.spacing;
}

function reaches(world: World, enemy: Enemy, attack: EnemyAttack, target: Target): boolean {
  if (!within(enemy, target, attack.range)) return false;
  if (attack.shape !== "lunge") return true;
  // Without a clear run, it would charge the same wall for ever.
  copyPoint(runEnd, target);
  clearRun(terrainAt(world, enemy.dock), enemy, runEnd);
  return within(runEnd, target, enemy.radius + target.radius);
}

function spacingFor(world: World, enemy: Enemy, type: EnemyType, target: Target, inRange: boolean): number {
  const gap = distance(enemy, target);
  if (!inRange && type.attacks.length > 0) return 1;
  if (type.preferredRange === 0)
    return Math.min(1, Math.max(0, (gap - enemy.radius - target.radius - ELBOW_ROOM) / EASING));
  // It sets off only once the target has left the dead band, and then goes all the way to its range.
  const deadBand = world.rules.ai.preferredRangeDeadBand;
  if (gap > type.preferredRange + (enemy.spacing > 0 ? 0 : deadBand)) return 1;
  if (gap < type.preferredRange - (enemy.spacing < 0 ? 0 : deadBand) && type.backpedalsWhenClosed) return -1;
  return 0;
}
