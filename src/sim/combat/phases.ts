// The one phase machine. A client runs it to predict its own player, and the host runs it for every entity.
//
//   idle ─cast─► telegraph ─► active ─► recovery ─► idle          stagger ─► idle
//
// A dash has only its active phase, and can be cast out of a telegraph, which it cancels. A charge is a
// telegraph that waits for its player to let go.
//
// The host gives a client's commands some slack, for jitter. A cast that the slack lets in early still starts the
// clock from when it was due. So the time is owed back, and pressing faster than the rules allow gains nothing.

import { abilityOf, type Caster, isDashing, isFallen, type Phase, readyTickOf } from "../core/caster.ts";
import type { AbilityOutline } from "../core/definitions/ability.ts";
import type { Player } from "../core/entity.ts";
import { NEVER } from "../math/time.ts";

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

/** Whether a player's cooldown, and the time that their last cast takes, allow another within `slack` ticks. */
export function isDue(player: Caster, ability: AbilityOutline, tick: number, slack: number): boolean {
  if (isFallen(player) || tick + slack < readyTickOf(player, ability)) return false;
  return ability.shape === "dash" || tick + slack >= player.freeTick;
}

/** Whether the cast under way leaves room for another. */
export function mayFollow(player: Caster, ability: AbilityOutline, tick: number, slack: number): boolean {
  return ability.shape === "dash" ? mayDash(player, tick, slack) : !isYetToLand(player);
}

/** Starts a player's cast that is due. With `hold`, its charge comes first, and lasts until `endCharge`. */
export function beginPlayerCast<Castable extends AbilityOutline>(
  player: Caster<Castable>,
  ability: Castable,
  tick: number,
  hold = false,
): void {
  if (ability.shape === "dash") {
    takeBackCast(player);
    player.freeTick = Math.max(player.freeTick, tick + ability.activeTicks);
  } else {
    player.dueTick = Math.max(tick, player.freeTick);
    player.freeTick = player.dueTick + ticksToCast(ability);
  }
  player.readyTicks[ability.index] = Math.max(tick, readyTickOf(player, ability)) + ability.cooldownTicks;
  beginPhases(player, ability, tick);
  if (hold) player.phaseEndsTick = NEVER;
}

/** The telegraph begins. The time for which the cast was held counts toward neither its length nor its cooldown. */
export function endCharge(player: Caster, tick: number, heldTicks: number): void {
  const ability = abilityOf(player);
  player.dueTick += heldTicks;
  player.freeTick += heldTicks;
  player.readyTicks[ability.index] = readyTickOf(player, ability) + heldTicks;
  beginPhases(player, ability, tick);
}

/** The share of a full charge that has been gained in this time. */
export function chargeShare({ chargeTicks }: AbilityOutline, heldTicks: number): number {
  return chargeTicks === 0 ? 0 : Math.min(1, heldTicks / chargeTicks);
}

export function ticksToCast({ telegraphTicks, activeTicks, recoveryTicks }: AbilityOutline): number {
  return telegraphTicks + activeTicks + recoveryTicks;
}

export function ticksToLand({ telegraphTicks, activeTicks, landsLate }: AbilityOutline): number {
  return telegraphTicks + (landsLate ? activeTicks : 0);
}

/** Takes back a player's cast that has not landed, and the time that it would have taken. Its cooldown runs on. */
export function takeBackCast(player: Caster): void {
  if (!isYetToLand(player)) return;
  player.phase = "idle";
  player.freeTick = player.dueTick;
}

function mayDash(player: Caster, tick: number, slack: number): boolean {
  if (player.phase === "idle" || player.phase === "telegraph") return true;
  if (isYetToLand(player)) return false;
  if (isDashing(player)) return tick + slack >= player.phaseEndsTick;
  const { activeTicks, recoveryTicks } = abilityOf(player);
  const endsTick = player.phaseEndsTick + (player.phase === "active" ? recoveryTicks : 0);
  // One that is too early to have been pressed after the recovery may be a dash out of the telegraph, come late.
  return tick + slack >= endsTick || tick - (endsTick - recoveryTicks - activeTicks) < slack;
}

function isYetToLand(player: Caster): boolean {
  return player.phase === "telegraph" || (player.phase === "active" && abilityOf(player).landsLate);
}

/** The host drops a player's cast that has not landed. */
export function cancelPlayerCast(player: Player): void {
  player.client.landsTick = 0;
  takeBackCast(player);
}

/** As `cancelPlayerCast`, in whatever phase the cast is. */
export function dropCast(player: Player): void {
  player.client.landsTick = 0;
  player.phase = "idle";
  player.freeTick = player.dueTick;
}
