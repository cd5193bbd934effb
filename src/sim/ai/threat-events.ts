// What the brains make of what combat has done. A hit goes straight to its victim, however many NPCs there are.

import type { Action } from "../core/definitions/action.ts";
import { entityById, followerOf, npcById } from "../core/entities.ts";
import {
  brainOf,
  type Entity,
  isNpc,
  isPlayer,
  isTactical,
  type Npc,
  type Player,
  type TacticalNpc,
} from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import { foesOf } from "../core/neighbours.ts";
import { itemAt } from "../core/pool.ts";
import { areFoes } from "../core/teams.ts";
import type { World } from "../core/world.ts";
import { ticksFromMs } from "../math/time.ts";
import { tauntHunter } from "./hunting/hunt.ts";
import { restingMode, setMode } from "./mode.ts";
import { rallyPack } from "./tactical/pack.ts";
import { addThreat, findThreat } from "./tactical/threat.ts";

export function hearThreatEvents(world: World): void {
  const { threatEvents } = world;
  for (let i = 0; i < threatEvents.count; i++) {
    const { kind, source, subject, amount } = itemAt(threatEvents, i);
    if (!subject) continue;
    if (kind === "healed") onHealed(world, source, subject, amount);
    else if (kind === "revived") onRevived(world, source, subject as Npc);
    else if (isPlayer(subject)) onMasterHurt(world, source, subject, amount);
    else if (isTactical(subject)) onHurt(world, source, subject, amount);
    else if (isNpc(subject) && kind === "hit") subject.ai.provokedBy = source;
  }
  threatEvents.count = 0;
}

function onHurt(world: World, attacker: EntityId, victim: TacticalNpc, damage: number): void {
  const { blackboard } = victim;
  if (blackboard.shunned.length > 0)
    blackboard.shunned = blackboard.shunned.filter(({ id }) => id !== attacker);
  // The knockback may leave it out of sight of its next corner.
  blackboard.route.stale = true;
  // A pack answers for a member that dies before it can call.
  if (victim.hp === 0) rallyPack(world, victim, attacker);
  else addThreat(world, victim, attacker, threatOfHit(victim, damage));
}

function onMasterHurt(world: World, attacker: EntityId, master: Player, damage: number): void {
  const follower = followerOf(world, master);
  if (follower && isTactical(follower)) addThreat(world, follower, attacker, threatOfHit(follower, damage));
}

function threatOfHit(npc: TacticalNpc, damage: number): number {
  const { threat } = brainOf(npc);
  return damage * threat.aggressionDamageWeight + threat.aggressionHitBonus;
}

/** Those who are fighting the one that was healed turn on the healer. */
function onHealed(world: World, healerId: EntityId, healed: Entity, amount: number): void {
  const healer = entityById(world, healerId);
  if (!healer) return;
  if ((foesOf(healer) & world.enemyGroups) !== 0)
    turnOnHealer(world, world.awakeEnemies, healer, healed, amount);
  turnOnHealer(world, world.followers, healer, healed, amount);
}

function turnOnHealer(
  world: World,
  witnesses: readonly Npc[],
  healer: Entity,
  healed: Entity,
  amount: number,
): void {
  for (const witness of witnesses) {
    if (!isTactical(witness) || !findThreat(witness.blackboard, healed.id)) continue;
    addThreat(world, witness, healer.id, amount * brainOf(witness).threat.aggressionHealingWeight);
  }
}

/** The risen joins its reviver's fight, or else goes back to its post. A hunter takes up its hunt. */
function onRevived(world: World, reviver: EntityId, risen: Npc): void {
  setMode(world, risen, risen.type.hunts ? restingMode(risen) : "return", NOBODY);
  addThreat(world, risen, npcById(world, reviver)?.ai.target ?? NOBODY, 0);
}

/** An NPC that is fighting nobody turns on a foe. One that is in a fight only takes note of them. */
export function provoke(world: World, foe: Entity, npc: Entity): void {
  if (!isNpc(npc) || npc.hp === 0 || !areFoes(npc, foe)) return;
  if (isTactical(npc)) addThreat(world, npc, foe.id, 0);
  else if (npc.ai.target === NOBODY) npc.ai.provokedBy = foe.id;
}

export function taunt(world: World, taunter: Entity, npc: Entity, action: Action<"taunt">): void {
  if (!isNpc(npc) || !areFoes(npc, taunter)) return;
  const event = emit(world.events, "taunted");
  event.source = taunter.id;
  event.subject = npc.id;
  if (npc.type.hunts && !isRampaging(npc)) tauntHunter(world, npc, taunter, ticksFromMs(action.durationMs));
  if (!isTactical(npc)) {
    // A flat brain has no threat table, and turns as it would for a hit.
    npc.ai.provokedBy = taunter.id;
    return;
  }
  const { blackboard } = npc;
  addThreat(world, npc, taunter.id, 0);
  const threat = findThreat(blackboard, taunter.id);
  if (!threat) return;
  const top = blackboard.threats.reduce((most, { points }) => Math.max(most, points), 0);
  threat.points += Math.max(action.points, top + action.lead - threat.points);
  if (isRampaging(npc)) return;
  blackboard.forced = taunter.id;
  blackboard.forcedUntilTick = world.tick + ticksFromMs(action.durationMs);
  blackboard.alert = true;
}

function isRampaging(npc: Npc): boolean {
  return isTactical(npc) && brainOf(npc).personality.style === "rampaging";
}
