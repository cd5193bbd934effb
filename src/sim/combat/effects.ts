// Putting effects on a body, and running them out. core/status.ts says what they allow it meanwhile.

import { queueActions } from "../core/action-queue.ts";
import type { Effect } from "../core/definitions/ability.ts";
import { type ActiveEffect, type Entity, isNpc, isPlayer, isStanding, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import type { EntityId } from "../core/ids.ts";
import { crowdControlOn, effectOf } from "../core/status.ts";
import { NEUTRAL_TEAM } from "../core/teams.ts";
import type { World } from "../core/world.ts";
import { enterPhase } from "./announce.ts";
import { breakCastByStun } from "./interrupt.ts";
import { isCommitted } from "./stagger.ts";

/** One of each effect at a time. Applying it again extends it, and its pulses keep their beat. */
export function applyEffect(world: World, source: EntityId, body: Entity, id: string): void {
  const effect = world.rules.effects.get(id) as Effect;
  if (effect.harmful && body.team === NEUTRAL_TEAM) return;
  if (effect.control && body.client && !crowdControlOn(world, body))
    body.client.controlledSinceTick = world.tick;
  if (effect.control === "stunned" && isPlayer(body)) breakCastByStun(world, body);
  const startedTick = body.effects.find((active) => active.id === id)?.startedTick ?? world.tick;
  const others = body.effects.filter((active) => active.id !== id);
  body.effects = [...others, { id, source, startedTick, endsTick: world.tick + effect.ticks }];
  const event = emit(world.events, "effectApplied");
  event.source = source;
  event.subject = body.id;
  event.effect = id;
}

export function dispel(world: World, source: EntityId, body: Entity, harmful: boolean, count: number): void {
  const ended = body.effects.filter((active) => effectOf(world, active).harmful === harmful).slice(-count);
  if (ended.length === 0) return;
  const wasStunned = crowdControlOn(world, body) === "stunned";
  body.effects = body.effects.filter((active) => !ended.includes(active));
  if (wasStunned && body.phase === "stagger") body.phaseEndsTick = world.tick + 1;
  for (const { id } of ended) {
    const event = emit(world.events, "dispelled");
    event.source = source;
    event.subject = body.id;
    event.effect = id;
  }
}

/** False if no body has any effect. */
export function queuePulses(world: World): boolean {
  return forEachAffected(world, queuePulsesOn);
}

/** Ends the effects that are over, and keeps the stunned still. */
export function expireEffects(world: World): void {
  forEachAffected(world, expireOn);
}

type Visitor = (world: World, body: Entity) => void;

function forEachAffected(world: World, visit: Visitor): boolean {
  const { players, followers, awakeEnemies } = world;
  return (
    visitAffected(world, players, visit) +
      visitAffected(world, followers, visit) +
      visitAffected(world, awakeEnemies, visit) >
    0
  );
}

function visitAffected(world: World, bodies: readonly Entity[], visit: Visitor): number {
  let count = 0;
  for (const body of bodies) {
    if (body.effects.length === 0) continue;
    visit(world, body);
    count++;
  }
  return count;
}

function queuePulsesOn(world: World, body: Entity): void {
  for (const active of body.effects) {
    const effect = effectOf(world, active);
    const age = world.tick - active.startedTick;
    if (effect.onPulse.length > 0 && age > 0 && age % effect.pulseTicks === 0 && canBear(body, effect))
      queueActions(world.actions, active.source, body, effect.onPulse);
  }
}

function expireOn(world: World, body: Entity): void {
  let anyOver = false;
  for (const active of body.effects) anyOver ||= isOver(world, body, active);
  if (anyOver) dropEnded(world, body);
  if (isNpc(body)) keepStunned(world, body);
}

/** Apart from `expireOn`, which would otherwise allocate this closure's scope on every call. */
function dropEnded(world: World, body: Entity): void {
  body.effects = body.effects.filter((active) => !isOver(world, body, active));
}

/** Falling ends every effect, and so does an area's closing. Nothing harmful lasts in a safe area. */
function canBear(body: Entity, effect: Effect): boolean {
  return isStanding(body) && body.area.open && !(effect.harmful && body.area.safe);
}

function isOver(world: World, body: Entity, active: ActiveEffect): boolean {
  return world.tick >= active.endsTick || !canBear(body, effectOf(world, active));
}

/** Clients see a stun as a stagger that lasts as long. Like one, it waits for a committed attack to finish. */
function keepStunned(world: World, npc: Npc): void {
  let endsTick = 0;
  for (const active of npc.effects)
    if (effectOf(world, active).control === "stunned") endsTick = Math.max(endsTick, active.endsTick);
  if (endsTick === 0 || isCommitted(npc)) return;
  if (npc.phase === "stagger") npc.phaseEndsTick = Math.max(npc.phaseEndsTick, endsTick);
  else enterPhase(world, npc, "stagger", endsTick - world.tick);
}
