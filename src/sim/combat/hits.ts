// From a swing that is due to the enemies that it hurts.

import type { Enemy } from "../enemy.ts";
import { emit } from "../events.ts";
import { damageDealt, wear } from "../items/gear.ts";
import { EDGE } from "../math/vector.ts";
import type { Player } from "../player.ts";
import { add, itemAt, newPool } from "../pool.ts";
import { isInPlay, type World } from "../world.ts";
import { alignment, inArc } from "./arc.ts";
import { kill } from "./enemy-phases.ts";
import { claimKnockback } from "./knockback.ts";
import { beginStaggerIfDue, fillMeter } from "./stagger.ts";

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

  const damage = damageDealt(world.rules, attacker.kit);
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
  enemy.hp = Math.max(0, enemy.hp - damage);
  const event = emit(world.events, "swingLanded");
  event.attacker = attacker.id;
  event.victim = enemy.id;
  event.damage = damage;
  event.lethal = enemy.hp === 0;
  event.staggerFired = !event.lethal && fillMeter(world, enemy);
  enemy.lastHitTick = world.tick;
  enemy.lastHitBy = attacker.id;
  if (event.lethal) {
    kill(world, enemy);
    return;
  }
  beginStaggerIfDue(world, enemy);
  claimKnockback(world, attacker, enemy);
}
