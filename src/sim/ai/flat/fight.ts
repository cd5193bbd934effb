import type { EnemyAttack, EnemyType } from "../../../content/rules.ts";
import { enterTelegraph } from "../../combat/boundary.ts";
import { type Enemy, NO_ATTACK } from "../../enemy.ts";
import { copyPoint, directionTo, EDGE, measure, newGap } from "../../math/vector.ts";
import { type Body, clearRun, touches } from "../../movement/mover.ts";
import type { Target } from "../../player.ts";
import { terrainAt, typeOf, type World } from "../../world.ts";
import { claimPlace, hasRoomOn } from "./density-cap.ts";
import { measureProgress, restartProgress } from "./progress.ts";

/** An enemy that is waiting to attack stops this far short of touching its target. */
const ELBOW_ROOM = 0.35;
/** It slows over this last stretch, so that a neighbour's push finds a balance instead of a shudder. */
const EASING = 0.25;

const runEnd: Body = { x: 0.5, y: 0.5, radius: 0.5 };
/** From the enemy that is deciding to its target. */
const gap = newGap();

/** Attacks if it can, and otherwise moves to where it could. Steering never delays an attack. */
export function fight(world: World, enemy: Enemy, target: Target): void {
  const type = typeOf(world, enemy);
  copyPoint(enemy.look, target);
  directionTo(enemy.facing, enemy, target);
  measure(gap, enemy, target);

  let inRange = false;
  let chosen = NO_ATTACK;
  for (let i = 0; i < type.attacks.length && chosen === NO_ATTACK; i++) {
    const attack = type.attacks[i] as EnemyAttack;
    if (!reaches(world, enemy, attack, target)) continue;
    inRange = true;
    if (world.tick >= enemy.cooldownEndsTick && (!attack.capped || hasRoomOn(world, target.id))) chosen = i;
  }
  if (inRange) restartProgress(world, enemy);
  else measureProgress(world, enemy, gap);

  if (chosen !== NO_ATTACK) {
    enterTelegraph(world, enemy, chosen);
    claimPlace(world, enemy);
    return;
  }
  if (inRange || type.attacks.length === 0) keepSpacing(world, enemy, type, target);
  else enemy.spacing = 1;
  enemy.velocity.x = enemy.facing.x * type.moveSpeed * enemy.spacing;
  enemy.velocity.y = enemy.facing.y * type.moveSpeed * enemy.spacing;
}

function reaches(world: World, enemy: Enemy, attack: EnemyAttack, target: Target): boolean {
  if (gap.squared > attack.range * attack.range + EDGE) return false;
  if (attack.shape !== "lunge") return true;
  // Without a clear run, it would charge the same wall for ever.
  copyPoint(runEnd, target);
  runEnd.radius = enemy.radius;
  return clearRun(terrainAt(world, enemy.dock), enemy, runEnd) || touches(runEnd, target);
}

function keepSpacing(world: World, enemy: Enemy, type: EnemyType, target: Target): void {
  const { preferredRange, backpedalsWhenClosed } = type;
  const { length } = gap;
  // It sets off only once the target has left the dead band, and then goes all the way to its range.
  const deadBand = world.rules.ai.preferredRangeDeadBand;
  if (preferredRange === 0) {
    enemy.spacing = Math.min(1, Math.max(0, (length - enemy.radius - target.radius - ELBOW_ROOM) / EASING));
  } else if (length > preferredRange + (enemy.spacing > 0 ? 0 : deadBand)) {
    enemy.spacing = 1;
  } else {
    enemy.spacing =
      backpedalsWhenClosed && length < preferredRange - (enemy.spacing < 0 ? 0 : deadBand) ? -1 : 0;
  }
}
