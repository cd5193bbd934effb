// One machine for every flat enemy. The types differ only in data.
//
//   dormant ─notices a foe─► aggro ─gives up─► return ─reaches its post─► dormant
//   A hit leads to aggro from any of them. A hunter is in aggro whenever its area has a foe, and returns only by order.

import { resetAfterFight } from "../../combat/death.ts";
import { abilityOf, isCasting } from "../../core/caster.ts";
import type { Entity, Npc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { nearestOf } from "../../core/neighbours.ts";
import { canAct } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { copyPoint } from "../../math/vector.ts";
import { endHunt, hunt } from "../hunting/hunt.ts";
import { isLeashed, wasJustHurt } from "../leash.ts";
import { setMode } from "../mode.ts";
import { findFoe, foesNoticed } from "../perception.ts";
import { isStuck, noteNoProgress, resetProgress } from "../stuck.ts";
import { walkBack, walkPatrol } from "./at-rest.ts";
import { attackOrApproach } from "./fight.ts";
import { coast, isThoughtDue, notePace } from "./thinking.ts";

export function stepFlatBrain(world: World, npc: Npc): void {
  if (npc.phase === "dead") {
    setMode(world, npc, "dead", NOBODY);
    return;
  }
  if (npc.ai.dummy) return;
  // Each tick counts against it, until what it does below turns out to be progress. A hunt has no such limit.
  if (!npc.type.hunts || npc.ai.target === NOBODY) noteNoProgress(npc);
  if (isCasting(npc)) {
    followThrough(world, npc);
    return;
  }
  const { lod } = world.rules.ai;
  if (lod && !isThoughtDue(world, npc, lod)) {
    coast(npc);
    return;
  }
  think(world, npc);
  if (lod) notePace(npc);
}

function think(world: World, npc: Npc): void {
  const target = npc.type.hunts ? pickQuarry(world, npc) : pickTarget(world, npc);
  if (npc.phase === "stagger" || !canAct(world, npc)) resetProgress(npc);
  else if (target) attackOrApproach(world, npc, target);
  else if (npc.ai.mode === "return") walkBack(world, npc);
  else if (npc.ai.mode === "dormant") walkPatrol(world, npc);
}

/** An attack is seen through: the brain keeps its eye on the target, and decides nothing until it ends. */
function followThrough(world: World, npc: Npc): void {
  const target = findFoe(world, npc, npc.ai.target);
  if (target) copyPoint(npc.cast.seenAt, target);
  // A flat attack's cooldown runs from the end of its recovery, and holds for all its caster's attacks.
  npc.freeTick = world.tick + 1 + abilityOf(npc).cooldownTicks;
  resetProgress(npc);
}

function pickTarget(world: World, npc: Npc): Entity | undefined {
  const { ai } = npc;
  if (ai.provokedBy !== NOBODY) {
    const attacker = findFoe(world, npc, ai.provokedBy);
    ai.provokedBy = NOBODY;
    // Even if the attacker has fallen, an enemy does not give up and heal in the tick after a hit.
    return attacker ? engage(world, npc, attacker) : findFoe(world, npc, ai.target);
  }
  if (ai.mode === "return") return undefined;

  const current = findFoe(world, npc, ai.target);
  // A hit restarts its patience. An effect's pulse does not, so without this a bleeding enemy would give up and heal.
  const hopeless = isStuck(npc, world.rules.ticks.deAggro) && !wasJustHurt(world, npc);
  if (current && !hopeless && !isLeashed(world, npc, current)) return current;
  const noticed = current ? undefined : nearestOf(foesNoticed(world, npc), npc);
  if (noticed) return engage(world, npc, noticed);
  if (ai.mode === "aggro") giveUp(world, npc);
  return undefined;
}

/** A hit does not turn a hunter from the nearest foe. It does end an ordered walk, as it would any flat brain's. */
function pickQuarry(world: World, npc: Npc): Entity | undefined {
  const { ai } = npc;
  const isProvoked = ai.provokedBy !== NOBODY;
  ai.provokedBy = NOBODY;
  if (ai.mode === "return" && !isProvoked) return undefined;
  const target = hunt(world, npc);
  if (target) return target.id === ai.target ? target : engage(world, npc, target);
  if (ai.mode === "aggro") {
    endHunt(npc);
    setMode(world, npc, "dormant", NOBODY);
    resetProgress(npc);
  }
  return undefined;
}

function engage(world: World, npc: Npc, target: Entity): Entity {
  setMode(world, npc, "aggro", target.id);
  resetProgress(npc);
  return target;
}

function giveUp(world: World, npc: Npc): void {
  setMode(world, npc, "return", NOBODY);
  resetAfterFight(world, npc);
  resetProgress(npc);
}
