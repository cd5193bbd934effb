// The one phase machine. A client runs it to predict its own player, and the host runs it for every entity.
//
//   idle ─cast─► telegraph ─► active ─► recovery ─► idle          stagger ─► idle
//
// A dash has only its active phase, and can be cast out of a telegraph, which it cancels.
//
// The host gives a client's commands some slack, for jitter. A cast that the slack lets in early still starts the
// clock from when it was due. So the time is owed back, and pressing faster than the rules allow gains nothing.

import { abilityOf, type Caster, isDashing, isFallen, type Phase, readyTickOf } from "../core/caster.ts";
import type { AbilityOutline } from "../core/definitions/ability.ts";

export function setPhase(caster: Caster, phase: Phase, tick: number, ticks: number): void {
  caster.phase = phase;
  caster.phaseStartedTick = tick;
  caster.phaseEndsTick = tick + ticks;
}

/** Goes on to the next phase, if this one has run out. True if it did. */
export function stepPhase(caster: Caster, tick: number): boolean {
  const { phase, phaseEndsTick } = caster;
  if (tick < phaseEndsTick || phase === "idle" || isFallen(caster)) return false;
  if (phase === "telegraph") setPhase(caster, "active", phaseEndsTick, abilityOf(caster).activeTicks);
  else if (phase === "active") setPhase(caster, "recovery", phaseEndsTick, abilityOf(caster).recoveryTicks);
  else setPhase(caster, "idle", tick, 0);
  return true;
}

/** A player passes through a phase of no length at once. An NPC shows each of its phases for a tick at least. */
export function stepPlayerPhases(player: Caster, tick: number): void {
  while (stepPhase(player, tick));
}

export function beginPhases<Castable extends AbilityOutline>(
  caster: Caster<Castable>,
  ability: Castable,
  tick: number,
): void {
  caster.ability = ability;
  if (ability.shape === "dash") setPhase(caster, "active", tick, ability.activeTicks);
  else setPhase(caster, "telegraph", tick, ability.telegraphTicks);
}

/** Starts a cast that a player has pressed for, if it is due within `slack` ticks. True if it did. */
export function tryCast<Castable extends AbilityOutline>(
  player: Caster<Castable>,
  ability: Castable,
  tick: number,
  slack: number,
): boolean {
  const readyTick = readyTickOf(player, ability);
  if (isFallen(player) || tick + slack < readyTick) return false;
  if (ability.shape === "dash") {
    if (!mayDash(player, tick, slack)) return false;
    takeBackCast(player);
    player.freeTick = Math.max(player.freeTick, tick + ability.activeTicks);
  } else {
    if (isStriking(player) || tick + slack < player.freeTick) return false;
    player.dueTick = Math.max(tick, player.freeTick);
    player.freeTick = player.dueTick + ability.telegraphTicks + ability.activeTicks + ability.recoveryTicks;
  }
  player.readyTicks[ability.index] = Math.max(tick, readyTick) + ability.cooldownTicks;
  beginPhases(player, ability, tick);
  return true;
}

/** Takes back a player's cast that has not landed, and the time that it would have cost. */
export function takeBackCast(player: Caster): void {
  if (!isStriking(player)) return;
  player.phase = "idle";
  player.freeTick = player.dueTick;
}

function mayDash(player: Caster, tick: number, slack: number): boolean {
  if (player.phase === "idle" || player.phase === "telegraph") return true;
  if (isStriking(player)) return false;
  if (tick + slack >= player.phaseEndsTick) return true;
  if (isDashing(player)) return false;
  // It is too early to have been pressed after the recovery. It may still be a dash out of the telegraph, come late.
  const { activeTicks, recoveryTicks } = abilityOf(player);
  return tick - (player.phaseEndsTick - recoveryTicks - activeTicks) < slack;
}

/** It has begun a cast, other than a dash, that is yet to land. */
function isStriking(player: Caster): boolean {
  return player.phase === "telegraph" || (player.phase === "active" && !isDashing(player));
}
