// From a swing that is due to the enemies that it hurts.

import { withPower } from "../abilities/effects.ts";
import type { Enemy } from "../enemy.ts";
import { damageDealt, wear } from "../items/gear.ts";
import { EDGE } from "../math/vector.ts";
import type { Player } from "../player.ts";
import { add, itemAt, newPool } from "../pool.ts";
import { isInPlay, type World } from "../world.ts";
import { alignment, inArc } from "./arc.ts";
import { claimKnockback } from "./knockback.ts";
import { harm } from "./wounds.ts";

const candidates = newPool<Enemy>();

/** Judged on where bodies are now: there is no rewind. A miss is silent. */
export function landSwing(world: World, attacker: Player): void {
  if (!isInPlay(world, attacker.dock)) return;
  const { swing, content } = world.rules;
  candidates.count = 0;
  for (const enemy of world.enemies) {
    if (enemy.dock !== attacker.dock || enemy.phase === "dead") continue;
    if (inArc(swing, attacker, attacker.swing.aim, enemy, content.movement)) add(candidates, enemy);
  }
  if (candidates.count === 0) return;

  const damage = withPower(world, attacker, damageDealt(world.rules, attacker.kit));
  const victims = Math.min(candidates.count, content.combat.maxTargets);
  for (let i = 0; i < victims; i++) hit(world, attacker, takeNearestToAim(attacker), damage);
  wear(world, attacker, "weapon");
}

/** Ties go to the lowest index. */
function takeNearestToAim(attacker: Player): Enemy {
  const { aim } = attacker.swing;
  let best = 0;
  for (let i = 1; i < candidates.count; i++) {
    const enemy = itemAt(candidates, i);
    const leader = itemAt(candidates, best);
    const lead = alignment(attacker, aim, enemy) - alignment(attacker, aim, leader);
    if (lead > EDGE || (lead > -EDGE && enemy.index < leader.index)) best = i;
  }
  const victim = itemAt(candidates, best);
  candidates.items[best] = itemAt(candidates, --candidates.count);
  return victim;
}

function hit(world: World, attacker: Player, enemy: Enemy, damage: number): void {
  // A summoner that this swing has killed takes its summons with it.
  if (enemy.hp === 0) return;
  harm(world, attacker.id, enemy, damage, "blow");
  if (enemy.hp > 0) claimKnockback(world, attacker, enemy);
}
