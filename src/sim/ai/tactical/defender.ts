import type { Brain } from "../../core/definitions/brain.ts";
import { findStanding, masterOf } from "../../core/entities.ts";
import { type Entity, healthShare, isFollower, isNpc, type TacticalNpc } from "../../core/entity.ts";
import { findNear, livingOf } from "../../core/neighbours.ts";
import { itemAt } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { directionTo, distance, within } from "../../math/vector.ts";
import { goAround, newOffset } from "./circling.ts";
import { isBackLine } from "./pack.ts";

const place = newOffset();

/** A follower shields its master. An enemy shields its pack's back line, or else the ally that is most hurt. */
export function chooseWard(world: World, npc: TacticalNpc, { defender }: Brain): void {
  if (!defender) return;
  const { blackboard } = npc;
  blackboard.ward = npc.ai.master;
  if (isFollower(npc)) return;
  const allies = findNear(world, npc.area, npc, Math.ceil(defender.allyScanRadius), livingOf(npc.teamIndex));
  let least = Infinity;
  for (let i = 0; i < allies.count; i++) {
    const ally = itemAt(allies, i);
    if (!within(npc, ally, defender.allyScanRadius) || ally.type.brains[0]?.defender) continue;
    const packMate = isBackLine(ally) && blackboard.pack?.members.includes(ally.id);
    // Distance only settles ties.
    const rank = (packMate ? 0 : 2) + healthShare(ally) + distance(npc, ally) / 1e6;
    if (rank >= least) continue;
    blackboard.ward = ally.id;
    least = rank;
  }
}

/** Stands between its ward and the target, for as long as the target keeps its distance. True if it does. */
export function shieldWard(world: World, npc: TacticalNpc, { defender }: Brain, target: Entity): boolean {
  const ward = defender && findStanding(world, npc, npc.blackboard.ward);
  if (!defender || !ward || within(ward, target, defender.guardRadius)) return false;
  // A follower has done its job once the target is on it, and goes where it is sent.
  const drawn = isNpc(target) && target.ai.target === npc.id;
  if (isFollower(npc) && (drawn || masterOf(world, npc).client.order === "attack")) return false;
  directionTo(place.bearing, ward, target);
  place.radius = defender.blockDistance;
  return goAround(world, npc, ward, place);
}
