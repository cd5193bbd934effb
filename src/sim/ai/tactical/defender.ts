import type { Brain } from "../../../content/tactical/brain.ts";
import { findStanding, healthShare, isNpc, isPet } from "../../abilities/sides.ts";
import type { Enemy } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { directionTo, distance, point, within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import { playerById, typeOf, type World } from "../../world.ts";
import { goAround } from "./circling.ts";
import type { Npc } from "./mind.ts";
import { isBackLine } from "./pack.ts";

const bearing = point(1, 0);

/** A pet shields its owner. A guard shields its pack's back line, or else the ally that is most hurt. */
export function chooseWard(world: World, npc: Npc, { defender }: Brain): void {
  if (!defender) return;
  let ward: Enemy | undefined;
  let least = Infinity;
  for (const ally of isPet(npc) ? NO_ALLIES : world.enemies) {
    if (ally.dock !== npc.dock || ally.hp === 0 || !within(npc, ally, defender.allyScanRadius)) continue;
    if (typeOf(world, ally).brains[0]?.defender) continue;
    const packMate = isBackLine(ally) && npc.mind.pack?.members.includes(ally.id);
    // Distance only settles ties.
    const rank = (packMate ? 0 : 2) + healthShare(world, ally) + distance(npc, ally) / 1e6;
    if (rank >= least) continue;
    ward = ally;
    least = rank;
  }
  npc.mind.ward = isPet(npc) ? npc.owner : (ward?.id ?? NOBODY);
}

const NO_ALLIES: readonly Enemy[] = [];

/** Stands between its ward and the target, for as long as the target keeps its distance. True if it does. */
export function shieldWard(world: World, npc: Npc, { defender }: Brain, target: Target): boolean {
  const ward = defender && findStanding(world, npc, npc.mind.ward);
  if (!defender || !ward || within(ward, target, defender.guardRadius)) return false;
  // A pet has done its job once the target is on it, and goes where it is sent.
  const drawn = isNpc(target) && target.target === npc.id;
  if (isPet(npc) && (drawn || playerById(world, npc.owner)?.pet.order === "attack")) return false;
  directionTo(bearing, ward, target);
  return goAround(world, npc, ward, bearing, defender.blockDistance);
}
