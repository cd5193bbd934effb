// What combat tells the brains. A hit goes straight to its victim's table, however many NPCs there are.

import type { Action } from "../../../content/tactical/schema/ability.ts";
import { bodyById, findStanding, foesOf, isNpc, isPet } from "../../abilities/sides.ts";
import type { Enemy } from "../../enemy.ts";
import { emit } from "../../events.ts";
import { type ActorId, NOBODY } from "../../ids.ts";
import { LONG_AGO, ticksFromMs } from "../../math/time.ts";
import type { Player, Target } from "../../player.ts";
import { petOf, playerById, type World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { brainOf, isTactical, type Npc } from "./mind.ts";
import { decayThreats, findThreat, touchThreat } from "./threat.ts";

export function addThreat(world: World, enemy: Enemy, foe: ActorId, points: number): void {
  if (!isTactical(enemy) || enemy.hp === 0 || !isOpposed(world, enemy, foe)) return;
  const { mind } = enemy;
  if (points < 0 && !findThreat(mind, foe)) return;
  if (isPet(enemy) && playerById(world, enemy.owner)?.pet.stance === "passive") return;
  // Drained first, so that new points do not pay for the time before them.
  decayThreats(world, enemy, brainOf(world, enemy));
  const threat = touchThreat(world, mind, foe);
  threat.points = Math.max(0, threat.points + points);
  mind.alert ||= enemy.target === NOBODY;
}

/** An ability can be written to hurt its own side, which makes no foe of the caster. */
function isOpposed(world: World, npc: Enemy, id: ActorId): boolean {
  const other = findStanding(world, npc, id);
  return other !== undefined && (isNpc(other) && !isPet(other)) === isPet(npc);
}

export function noteHit(world: World, victim: Enemy, attacker: ActorId, damage: number): void {
  if (!isTactical(victim)) return;
  const { mind } = victim;
  if (mind.shunned.length > 0) mind.shunned = mind.shunned.filter(({ id }) => id !== attacker);
  // The push of the blow may leave it out of sight of its next corner.
  mind.route.stale = true;
  // A pack answers for a member that dies before it can call.
  if (victim.hp === 0) rallyPack(world, victim, attacker);
  else addThreat(world, victim, attacker, threatOfHit(world, victim, damage));
}

export function noteOwnerHit(world: World, owner: Player, attacker: ActorId, damage: number): void {
  const pet = petOf(world, owner);
  if (pet && isTactical(pet)) addThreat(world, pet, attacker, threatOfHit(world, pet, damage));
}

function threatOfHit(world: World, npc: Npc, damage: number): number {
  const { threat } = brainOf(world, npc);
  return damage * threat.aggressionDamageWeight + threat.aggressionHitBonus;
}

/** Those who are fighting the one that was healed turn on the healer. */
export function noteHeal(world: World, healerId: ActorId, healed: Target, amount: number): void {
  const healer = bodyById(world, healerId);
  if (!healer || !isNpc(healer)) return;
  const { items, count } = foesOf(world, healer);
  for (let i = 0; i < count; i++) {
    const witness = items[i] as Target;
    if (!isNpc(witness) || !isTactical(witness) || !findThreat(witness.mind, healed.id)) continue;
    addThreat(world, witness, healerId, amount * brainOf(world, witness).threat.aggressionHealingWeight);
  }
}

export function taunt(
  world: World,
  enemy: Enemy,
  taunter: Enemy,
  action: Extract<Action, { do: "taunt" }>,
): void {
  const event = emit(world.events, "taunted");
  event.source = taunter.id;
  event.subject = enemy.id;
  if (!isTactical(enemy)) {
    // A flat brain has no table. It turns as it would for a hit that it has not yet answered.
    enemy.lastHitBy = taunter.id;
    enemy.answeredHitTick = LONG_AGO - 1;
    return;
  }
  const { mind } = enemy;
  addThreat(world, enemy, taunter.id, 0);
  const own = findThreat(mind, taunter.id);
  if (!own) return;
  const top = mind.threats.reduce((most, threat) => Math.max(most, threat.points), 0);
  own.points += Math.max(action.points, top + action.lead - own.points);
  if (brainOf(world, enemy).personality.style === "rampaging") return;
  mind.forced = taunter.id;
  mind.forcedUntilTick = world.tick + ticksFromMs(action.durationMs);
  mind.alert = true;
}

export function noteRevived(world: World, risen: Enemy, reviver: Enemy): void {
  setMode(world, risen, "return", NOBODY);
  addThreat(world, risen, reviver.target, 0);
}

export function rallyPack(world: World, { mind }: Npc, foe: ActorId): void {
  if (!mind.pack) return;
  for (const id of mind.pack.members) {
    const member = world.npcs.get(id);
    if (member?.target === NOBODY) addThreat(world, member, foe, 0);
  }
}
