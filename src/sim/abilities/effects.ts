// What lasts on a body: modifiers, roots and stuns, and health gained or lost over time.

import type { Effect } from "../../content/tactical/abilities.ts";
import { endAttack, enterPhase } from "../combat/phase.ts";
import { harm, heal } from "../combat/wounds.ts";
import { type Enemy, isAttacking } from "../enemy.ts";
import { emit } from "../events.ts";
import { type ActorId, HOME } from "../ids.ts";
import { roundedProduct } from "../math/rounding.ts";
import type { Player, Target } from "../player.ts";
import { isAwaited } from "../presence.ts";
import { attackOf, isInPlay, type World } from "../world.ts";
import { isNpc, isPlayer, isUp } from "./sides.ts";

export interface ActiveEffect {
  /** A key of `rules.effects`. */
  readonly id: string;
  readonly source: ActorId;
  /** Pulses count from here. */
  readonly startedTick: number;
  readonly endsTick: number;
}

export const HOLDS = ["rooted", "stunned"] as const;
export type Hold = (typeof HOLDS)[number];

export function effectOf(world: World, active: ActiveEffect): Effect {
  return world.rules.effects.get(active.id) as Effect;
}

export function hasEffect(body: Target, id: string): boolean {
  for (const active of body.effects) if (active.id === id) return true;
  return false;
}

/** One of each effect at a time. Applying it again extends it, and its pulses keep their beat. */
export function applyEffect(world: World, source: ActorId, body: Target, id: string): void {
  const effect = world.rules.effects.get(id) as Effect;
  if (effect.state && isPlayer(body) && !holdOn(world, body)) body.heldSinceTick = world.tick;
  const startedTick = body.effects.find((active) => active.id === id)?.startedTick ?? world.tick;
  const others = body.effects.filter((active) => active.id !== id);
  body.effects = [...others, { id, source, startedTick, endsTick: world.tick + effect.ticks }];
  const event = emit(world.events, "effectApplied");
  event.source = source;
  event.subject = body.id;
  event.effect = id;
}

export function dispel(world: World, source: ActorId, body: Target, harmful: boolean, count: number): void {
  const ended = body.effects.filter((active) => effectOf(world, active).harmful === harmful).slice(-count);
  if (ended.length === 0) return;
  const wasStunned = holdOn(world, body) === "stunned";
  body.effects = body.effects.filter((active) => !ended.includes(active));
  if (wasStunned && isNpc(body) && body.phase === "stagger") body.phaseEndsTick = world.tick + 1;
  for (const { id } of ended) {
    const event = emit(world.events, "dispelled");
    event.source = source;
    event.subject = body.id;
    event.effect = id;
  }
}

export function advanceEffects(world: World): void {
  for (const player of world.players) if (player.effects.length > 0) advanceOn(world, player);
  for (const pet of world.pets) if (pet.effects.length > 0) advanceOn(world, pet);
  for (const enemy of world.enemies) if (enemy.effects.length > 0) advanceOn(world, enemy);
}

function advanceOn(world: World, body: Target): void {
  let anyOver = false;
  for (const active of body.effects) {
    const effect = effectOf(world, active);
    if (canBear(world, body, effect)) pulse(world, body, active, effect);
  }
  for (const active of body.effects) anyOver ||= isOver(world, body, active);
  if (anyOver) dropEnded(world, body);
  if (isNpc(body)) keepStunned(world, body);
}

function dropEnded(world: World, body: Target): void {
  body.effects = body.effects.filter((active) => !isOver(world, body, active));
}

/** Falling ends every effect, and so does the tide. Nothing harmful follows a body home. */
function canBear(world: World, body: Target, effect: Effect): boolean {
  return isUp(body) && isInPlay(world, body.dock) && !(effect.harmful && body.dock === HOME);
}

function isOver(world: World, body: Target, active: ActiveEffect): boolean {
  return world.tick >= active.endsTick || !canBear(world, body, effectOf(world, active));
}

function pulse(world: World, body: Target, active: ActiveEffect, effect: Effect): void {
  const age = world.tick - active.startedTick;
  if (age === 0 || age % effect.pulseTicks !== 0) return;
  if (effect.healthPerPulse > 0) heal(world, active.source, body, effect.healthPerPulse);
  if (effect.healthPerPulse >= 0 || (isPlayer(body) && isAwaited(body))) return;
  harm(world, active.source, body, -effect.healthPerPulse, "pulse");
}

/** To both brains a stun is a stagger. Like one, it waits for a committed attack to finish. */
function keepStunned(world: World, npc: Enemy): void {
  if (npc.phase === "stagger" || npc.phase === "active") return;
  if (isAttacking(npc) && npc.phase === "telegraph" && !attackOf(world, npc).interruptible) return;
  for (const active of npc.effects) {
    if (effectOf(world, active).state !== "stunned") continue;
    endAttack(npc);
    enterPhase(world, npc, "stagger", active.endsTick - world.tick);
    return;
  }
}

export function holdOn(world: World, body: Target): Hold | null {
  let hold: Hold | null = null;
  for (const active of body.effects) if (hold !== "stunned") hold = effectOf(world, active).state ?? hold;
  return hold;
}

/** An owner holds its own body still. The host insists only once the news has had time to get there. */
export function enforcedHold(world: World, player: Player): Hold | null {
  return world.tick > player.heldSinceTick + world.rules.ticks.moveBank ? holdOn(world, player) : null;
}

/** The share of its speed that an NPC has. */
export function paceOf(world: World, npc: Enemy): number {
  if (npc.effects.length === 0) return 1;
  return holdOn(world, npc) ? 0 : factorOf(world, npc, "speed", 1);
}

export function withPower(world: World, attacker: Target, damage: number): number {
  return attacker.effects.length === 0
    ? damage
    : roundedProduct(damage, factorOf(world, attacker, "power", 1));
}

export function afterArmor(world: World, victim: Target, damage: number): number {
  return victim.effects.length === 0 ? damage : roundedProduct(damage, factorOf(world, victim, "armor", -1));
}

/** Modifiers add up. The sum is tidied, so that halves still round on the decimals as written. */
function factorOf(world: World, body: Target, modifier: "power" | "armor" | "speed", sign: 1 | -1): number {
  let factor = 1;
  for (const active of body.effects) factor += sign * effectOf(world, active)[modifier];
  return Math.max(0, Math.round(factor * 1e6) / 1e6);
}
