import type { Attack } from "../content/shared-rules.ts";
import type { Enemy } from "../enemy.ts";
import { emit } from "../events.ts";
import { type ActorId, NOBODY } from "../ids.ts";
import { damageTaken, wear } from "../items/gear.ts";
import { copyPoint, directionTo, type Point, point } from "../math/vector.ts";
import { shove } from "../movement/shove.ts";
import { isStanding, type Player, type Target } from "../player.ts";
import { itemAt, take } from "../pool.ts";
import { playerById, type World } from "../world.ts";
import { announceStates, fall } from "./life.ts";
import { release } from "./revive.ts";

export interface PendingDamage {
  attacker: ActorId;
  victim: ActorId;
  attack: Attack | null;
  /** The way that it would throw the victim. */
  direction: Point;
}

function blankDamage(): PendingDamage {
  return { attacker: NOBODY, victim: NOBODY, attack: null, direction: point() };
}

/** Notes a blow for the drain to apply. False if the target is dashing through it. */
export function queueDamage(world: World, enemy: Enemy, attack: Attack, target: Target): boolean {
  const player = playerById(world, target.id);
  if (player && world.tick <= player.invulnerableUntilTick) return false;
  const pending = take(world.pendingDamage, blankDamage);
  pending.attacker = enemy.id;
  pending.victim = target.id;
  pending.attack = attack;
  copyPoint(pending.direction, enemy.blow.direction);
  directionTo(pending.direction, attack.shape === "thrownPoint" ? enemy.blow.to : enemy, target);
  return true;
}

export function applyEnemyDamage(world: World): void {
  if (world.pendingDamage.count === 0) return;
  for (let i = 0; i < world.pendingDamage.count; i++) {
    const pending = itemAt(world.pendingDamage, i);
    const victim = playerById(world, pending.victim);
    // An earlier blow of this tick may have felled them.
    if (victim && pending.attack && isStanding(victim)) absorb(world, victim, pending, pending.attack);
  }
  world.pendingDamage.count = 0;
  announceStates(world);
}

function absorb(world: World, victim: Player, pending: PendingDamage, attack: Attack): void {
  const damage = damageTaken(world.rules, victim.kit, attack.damage);
  victim.hp = Math.max(0, victim.hp - damage);
  if (victim.hp === 0) fall(world, victim);
  const event = emit(world.events, "damageAbsorbed");
  event.attacker = pending.attacker;
  event.victim = victim.id;
  event.damage = damage;
  event.downed = victim.state === "downed";
  event.dead = victim.state === "dead";
  wear(world, victim, "armor");
  release(world, victim, "reviverDamaged");
  if (attack.knockbackDistance > 0 && isStanding(victim)) shove(world, victim, pending.direction, attack);
}
