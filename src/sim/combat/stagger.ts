import type { Enemy } from "../enemy.ts";
import { TICK_HZ } from "../math/time.ts";
import { EDGE } from "../math/vector.ts";
import { attackOf, type World } from "../world.ts";
import { endAttack, enterPhase } from "./phase.ts";

/** Adds a hit to the meter, before `lastHitTick` moves. True if it fires a stagger, now or for later. */
export function fillMeter(world: World, enemy: Enemy): boolean {
  if (enemy.staggerQueued || world.tick < enemy.immuneUntilTick) return false;
  const { combat } = world.rules.content;
  const sinceLastHit = world.tick - enemy.lastHitTick;
  const share = sinceLastHit <= world.rules.ticks.staggerDiminish ? combat.staggerDiminishFactor : 1;
  const decayed = Math.max(0, enemy.meter - (combat.staggerDecayPerSec * sinceLastHit) / TICK_HZ);
  enemy.meter = decayed + combat.staggerPerHit * share;
  const interrupted = enemy.phase === "telegraph" && attackOf(world, enemy).interruptible;
  if (!interrupted && enemy.meter < combat.staggerThreshold - EDGE) return false;
  enemy.meter = 0;
  enemy.staggerQueued = true;
  return true;
}

/** A stagger waits for a committed attack to finish, and never ends sooner than the recovery it replaces. */
export function beginStaggerIfDue(world: World, enemy: Enemy): void {
  if (!enemy.staggerQueued || enemy.phase === "active") return;
  if (enemy.phase === "telegraph" && !attackOf(world, enemy).interruptible) return;
  beginStagger(world, enemy, enemy.phase === "recovery" ? enemy.phaseEndsTick - world.tick : 0);
}

export function beginStagger(world: World, enemy: Enemy, recoveryTicks: number): void {
  const { stagger, staggerImmunity } = world.rules.ticks;
  endAttack(enemy);
  enterPhase(world, enemy, "stagger", Math.max(stagger, recoveryTicks));
  enemy.staggerQueued = false;
  enemy.immuneUntilTick = enemy.phaseEndsTick + staggerImmunity;
}
