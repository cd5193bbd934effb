// An NPC's death, and the ways in which it starts afresh.

import { removeEnemies } from "../core/entities.ts";
import { type Entity, isFollower, isNpc, isTactical, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import { regroup } from "../core/neighbours.ts";
import type { World } from "../core/world.ts";
import { roundedProduct } from "../math/rounding.ts";
import { NEVER } from "../math/time.ts";
import { announcePhase, enterPhase } from "./announce.ts";
import { raiseThreatEvent } from "./health.ts";
import { setPhase } from "./phases.ts";

/** The corpse lies in view until its phase ends. */
export function kill(world: World, npc: Npc, killer: EntityId): void {
  const { deathLinger, corpse } = world.rules.ticks;
  layDown(world, npc, isTactical(npc) && isRevivable(npc) ? corpse : deathLinger);
  announcePhase(world, npc);
  const { tag } = npc.ai;
  const event = emit(world.events, "died");
  event.subject = npc.id;
  event.type = npc.type.id;
  event.tag = tag;
  event.killer = killer;
  if (tag !== null && !world.livingByTag.has(tag)) emit(world.events, "groupCleared").tag = tag;
  dismissSummons(world, npc);
}

/** It leaves the world at the end of the tick, living or dead, and nothing tells of a death. */
export function despawn(world: World, npc: Npc): void {
  layDown(world, npc, 0);
  dismissSummons(world, npc);
}

function layDown(world: World, npc: Npc, ticks: number): void {
  npc.hp = 0;
  halt(npc);
  setPhase(npc, "dead", world.tick, ticks);
  regroup(world, npc);
  world.nextCorpseTick = Math.min(world.nextCorpseTick, npc.phaseEndsTick);
}

/** Whatever it had begun comes to nothing. */
export function freeze(world: World, npc: Npc): void {
  halt(npc);
  if (npc.phase !== "idle" && npc.phase !== "dead") enterPhase(world, npc, "idle", 0);
}

function halt(npc: Npc): void {
  npc.stagger.queued = false;
  npc.knockback.ticksLeft = 0;
}

/** Only an enemy that stood in its own right can rise. What was summoned stays dead, and so does a follower. */
export function isRevivable(body: Entity): body is Npc {
  return isNpc(body) && body.hp === 0 && !isFollower(body) && body.ai.summoner === NOBODY;
}

export function reviveNpc(world: World, source: Entity, body: Entity, share: number): void {
  if (!isRevivable(body) || source.team !== body.team) return;
  body.hp = Math.max(1, roundedProduct(body.maxHp, share));
  body.stagger.meter = 0;
  enterPhase(world, body, "idle", 0);
  regroup(world, body);
  const event = emit(world.events, "enemyRevived");
  event.source = source.id;
  event.subject = body.id;
  raiseThreatEvent(world, "revived", source.id, body, 0);
}

/** An NPC that has given up a fight is as it was before it. */
export function resetAfterFight(world: World, npc: Npc): void {
  npc.hp = npc.maxHp;
  npc.stagger.meter = 0;
  npc.stagger.immuneUntilTick = 0;
  if (npc.effects.length > 0) npc.effects = [];
  dismissSummons(world, npc);
}

/** The summoned last only as long as their summoner's fight. Only a tactical brain summons. */
function dismissSummons(world: World, summoner: Npc): void {
  if (!isTactical(summoner)) return;
  for (const enemy of world.enemies)
    if (enemy.ai.summoner === summoner.id && enemy.hp > 0) kill(world, enemy, NOBODY);
}

export function removeCorpses(world: World): void {
  if (world.tick < world.nextCorpseTick) return;
  removeEnemies(world, hasLainItsTime);
  world.nextCorpseTick = NEVER;
  for (let i = 0; i < world.enemies.length; i++) {
    const { phase, phaseEndsTick } = world.enemies[i] as Npc;
    if (phase === "dead") world.nextCorpseTick = Math.min(world.nextCorpseTick, phaseEndsTick);
  }
}

export function hasLainItsTime(npc: Npc, world: World): boolean {
  return npc.phase === "dead" && world.tick >= npc.phaseEndsTick;
}
