import { abilityOf } from "../core/caster.ts";
import type { Npc } from "../core/entity.ts";
import type { World } from "../core/world.ts";
import { TICK_HZ } from "../math/time.ts";
import { EDGE } from "../math/vector.ts";
import { enterPhase } from "./announce.ts";

/** Adds a hit to the meter. True if that fires a stagger, now or for later. */
export function fillMeter(world: World, npc: Npc): boolean {
  const { stagger } = npc;
  const { combat, ticks } = world.rules;
  const sinceLastHit = world.tick - stagger.lastHitTick;
  stagger.lastHitTick = world.tick;
  if (npc.hp === 0 || stagger.queued || world.tick < stagger.immuneUntilTick) return false;
  const share = sinceLastHit <= ticks.staggerDiminish ? combat.staggerDiminishFactor : 1;
  const decayed = Math.max(0, stagger.meter - (combat.staggerDecayPerSec * sinceLastHit) / TICK_HZ);
  stagger.meter = decayed + combat.staggerPerHit * share;
  const interrupted = npc.phase === "telegraph" && abilityOf(npc).interruptible;
  if (!interrupted && stagger.meter < combat.staggerThreshold - EDGE) return false;
  stagger.meter = 0;
  stagger.queued = true;
  return true;
}

/** Its cast has gone too far to be stopped. */
export function isCommitted(npc: Npc): boolean {
  return npc.phase === "active" || (npc.phase === "telegraph" && !abilityOf(npc).interruptible);
}

/** A stagger waits for a committed attack to finish, and never ends sooner than the recovery it replaces. */
export function beginStaggerIfDue(world: World, npc: Npc): void {
  if (!npc.stagger.queued || isCommitted(npc)) return;
  beginStagger(world, npc, npc.phase === "recovery" ? npc.phaseEndsTick - world.tick : 0);
}

export function beginStagger(world: World, npc: Npc, recoveryTicks: number): void {
  const { stagger, staggerImmunity } = world.rules.ticks;
  enterPhase(world, npc, "stagger", Math.max(stagger, recoveryTicks));
  npc.stagger.queued = false;
  npc.stagger.immuneUntilTick = npc.phaseEndsTick + staggerImmunity;
}
