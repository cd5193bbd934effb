// An NPC's death, and the ways in which it starts afresh.

import { removeEntities } from "../core/entities.ts";
import { type Entity, isFollower, isNpc, isTactical, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { NOBODY } from "../core/ids.ts";
import { regroup } from "../core/neighbours.ts";
import type { World } from "../core/world.ts";
import { roundedProduct } from "../math/rounding.ts";
import { enterPhase } from "./announce.ts";
import { raiseThreatEvent } from "./health.ts";

/** The corpse lies in view until its phase ends. */
export function kill(world: World, npc: Npc): void {
  const { deathLinger, corpse } = world.rules.ticks;
  npc.hp = 0;
  halt(npc);
  enterPhase(world, npc, "dead", isTactical(npc) && isRevivable(npc) ? corpse : deathLinger);
  regroup(world, npc);
  dismissSummons(world, npc);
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
  body.hp = Math.max(1, roundedProduct(body.type.hp, share));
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
  npc.hp = npc.type.hp;
  npc.stagger.meter = 0;
  npc.stagger.immuneUntilTick = 0;
  if (npc.effects.length > 0) npc.effects = [];
  dismissSummons(world, npc);
}

/** The summoned last only as long as their summoner's fight. Only a tactical brain summons. */
function dismissSummons(world: World, summoner: Npc): void {
  if (!isTactical(summoner)) return;
  for (const enemy of world.enemies)
    if (enemy.ai.summoner === summoner.id && enemy.hp > 0) kill(world, enemy);
}

export function removeCorpses(world: World): void {
  removeEntities(world, world.enemies, hasLainItsTime);
}

function hasLainItsTime(npc: Npc, world: World): boolean {
  return npc.phase === "dead" && world.tick >= npc.phaseEndsTick;
}
