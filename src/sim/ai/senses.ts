import type { Enemy, EnemyMode } from "../enemy.ts";
import { emit } from "../events.ts";
import type { ActorId } from "../ids.ts";
import { EDGE, within } from "../math/vector.ts";
import type { Target } from "../player.ts";
import { itemAt } from "../pool.ts";
import type { World } from "../world.ts";

/** The target of that id, if it is standing and on the enemy's own land. */
export function findTarget(world: World, enemy: Enemy, id: ActorId): Target | undefined {
  // Players come first and in order of id, so unless one is missing, a player's number gives their place.
  const { count } = world.targets;
  for (let i = 0, place = Math.max(0, Math.min(id >> 1, count) - 1); i < count; i++, place--) {
    const target = itemAt(world.targets, place < 0 ? place + count : place);
    if (target.id === id) return target.dock === enemy.dock ? target : undefined;
  }
  return undefined;
}

/** The nearest target in the aggro radius, among those that the leash would let it chase. */
export function noticeTarget(world: World, enemy: Enemy): Target | undefined {
  const { aggroRadius, leashRadius } = world.rules.ai;
  let nearest: Target | undefined;
  let least = aggroRadius * aggroRadius + EDGE;
  for (let i = 0; i < world.targets.count; i++) {
    const target = itemAt(world.targets, i);
    const dx = target.x - enemy.x;
    const dy = target.y - enemy.y;
    const gapSquared = dx * dx + dy * dy;
    if (target.dock !== enemy.dock || gapSquared >= least || !within(enemy.post, target, leashRadius))
      continue;
    nearest = target;
    least = gapSquared;
  }
  return nearest;
}

export function setMode(world: World, enemy: Enemy, mode: EnemyMode, target: ActorId): void {
  if (enemy.mode === mode && enemy.target === target) return;
  enemy.mode = mode;
  enemy.target = target;
  const event = emit(world.events, "enemyMode");
  event.enemy = enemy.id;
  event.mode = mode;
  event.target = target;
}
