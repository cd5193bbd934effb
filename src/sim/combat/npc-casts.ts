// An NPC's casts. A brain only begins one or cancels it. From there the phase machine runs it.

import { abilityOf } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { type Entity, isNpc, type Npc } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { canMove } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { copyPoint, type Point } from "../math/vector.ts";
import { aimCast, aimChain, dropChain, takeChainAim } from "./aiming.ts";
import { announcePhase, enterPhase } from "./announce.ts";
import { deliver, travel } from "./delivery.ts";
import { beginPhases, stepPhase } from "./phases.ts";
import { beginStagger, beginStaggerIfDue } from "./stagger.ts";

/** Enters the telegraph of an ability, aimed at a point. */
export function beginCast(world: World, npc: Npc, ability: Ability, at: Point): void {
  copyPoint(npc.cast.seenAt, at);
  copyPoint(npc.cast.from, at);
  npc.cast.boost = 1 + ability.chargePower;
  npc.cast.chainLeft = ability.chainedLunges;
  beginPhases(npc, ability, world.tick);
  announcePhase(world, npc);
  aimCast(world, npc);
}

/** As `beginCast`, at one body. A corpse that is being revived stays until the cast is over. */
export function beginCastAt(world: World, npc: Npc, ability: Ability, target: Entity): void {
  npc.cast.target = target.id;
  beginCast(world, npc, ability, target);
  if (isNpc(target) && target.phase === "dead")
    target.phaseEndsTick = Math.max(target.phaseEndsTick, npc.phaseEndsTick);
  const event = emit(world.events, "castStarted");
  event.enemy = npc.id;
  event.ability = ability.id;
  event.target = target.id;
}

/** Drops a cast that has not fired. */
export function cancelCast(world: World, npc: Npc): void {
  enterPhase(world, npc, "idle", 0);
  beginStaggerIfDue(world, npc);
}

export function advanceNpcCast(world: World, npc: Npc): void {
  if (npc.phase === "telegraph") aimCast(world, npc);
  else if (npc.phase === "active" && carryOn(world, npc)) return;
  if (!stepPhase(npc, world.tick)) return;
  announcePhase(world, npc);
  if (npc.phase === "active") fire(world, npc);
}

/** One tick of the active phase. False if the cast is to go on to its recovery. */
function carryOn(world: World, npc: Npc): boolean {
  if (!canMove(world, npc)) dropChain(npc);
  aimChain(world, npc);
  if (world.tick < npc.phaseEndsTick) {
    travel(world, npc);
  } else if (npc.cast.chainLeft > 0) {
    takeChainAim(npc);
    enterPhase(world, npc, "active", abilityOf(npc).activeTicks);
    fire(world, npc);
  } else if (npc.stagger.queued) {
    beginStagger(world, npc, abilityOf(npc).recoveryTicks);
  } else {
    return false;
  }
  return true;
}

function fire(world: World, npc: Npc): void {
  if (!canMove(world, npc)) dropChain(npc);
  npc.cast.touched.count = 0;
  // A cast that moves the body runs straight, so it takes over from any knockback.
  if (abilityOf(npc).travel > 0) npc.knockback.ticksLeft = 0;
  if (abilityOf(npc).evades) npc.evadesUntilTick = npc.phaseEndsTick - 1;
  deliver(world, npc, abilityOf(npc), npc.cast);
  travel(world, npc);
  aimChain(world, npc);
}
