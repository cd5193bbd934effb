// One update of a fight: pick an ability, make the shared decision, and carry it out.

import { alignment } from "../../combat/arc.ts";
import { girthOf, hasShot } from "../../combat/hit.ts";
import { cancelCast } from "../../combat/npc-casts.ts";
import { roll } from "../../core/blackboard.ts";
import { abilityOf } from "../../core/caster.ts";
import type { Ability } from "../../core/definitions/ability.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { type Entity, healthShare, type TacticalNpc } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { TICK_SECS, ticksFromSecs } from "../../math/time.ts";
import { copyPoint, FRACTION, newGap, within } from "../../math/vector.ts";
import { newSlotPlace, takeSlot } from "./attack-slots.ts";
import { castAbility, measureTo, pickAbility } from "./casting.ts";
import { goAround, newOffset, STRIDE } from "./circling.ts";
import { decide, measureEngageDistance, NO_ABILITY, type Plan, type Situation } from "./decision.ts";
import { shieldWard } from "./defender.ts";
import { bearingClearOfMaster } from "./follower.ts";
import { mend } from "./healer.ts";
import { backOff, beginManoeuvre, isBehind, isManoeuvre, type Manoeuvre, manoeuvre } from "./manoeuvres.ts";
import { packBearing, packOf } from "./pack.ts";
import { goTo, isCutOff, stopWalking } from "./route.ts";
import { shun } from "./targeting.ts";
import { touchThreat } from "./threat.ts";

/** A rogue starts to go round, and its clock to run, this close to its target. */
const FLANK_FROM = 4;

const scratchPlan: Plan = { decision: "hold", fire: false, distance: FRACTION };
const situation: Situation = {
  distance: FRACTION,
  range: FRACTION,
  health: FRACTION,
  fleeThreshold: FRACTION,
  radius: FRACTION,
  preferredDistance: FRACTION,
  minComfortDistance: FRACTION,
  emergencyRetreatThreshold: FRACTION,
  previous: "hold",
};
const slot = newSlotPlace();
const place = newOffset();
const gap = newGap();

export function fight(world: World, npc: TacticalNpc, brain: Brain, target: Entity): void {
  const { blackboard } = npc;
  const plan = scratchPlan;
  if (isManoeuvre(npc.ai.mode)) {
    makePlan(plan, world, npc, brain, target, undefined);
    if (plan.decision === "flee") beginManoeuvre(world, npc, brain, "flee");
    if (manoeuvre(world, npc, brain, target)) return;
  }
  const ability = pickAbility(world, npc, brain, target);
  makePlan(plan, world, npc, brain, target, ability);
  // With a wall between them, no distance is a good one and no attack would land. So it comes on until it has a line.
  const unsighted = plan.decision !== "flee" && !hasShot(world, npc, target);
  if (unsighted || (plan.decision === "attack" && isOutOfPlace(world, npc, brain, target))) {
    plan.decision = "close";
    plan.fire = false;
  }
  blackboard.decision = plan.decision;
  if (plan.decision === "flee" && !within(npc, target, brain.attack.safeDistance)) {
    stopWalking(npc);
    return;
  }
  const wanted = manoeuvreWanted(world, npc, brain, target, plan);
  if (wanted) {
    beginManoeuvre(world, npc, brain, wanted);
    if (manoeuvre(world, npc, brain, target)) return;
  }
  if (mend(world, npc, brain, target)) return;
  if (plan.decision === "backAway") {
    const { preferredDistance, minComfortDistance } = brain.attack;
    if (!backOff(world, npc, target, Math.max(preferredDistance, minComfortDistance))) stopWalking(npc);
  } else if (plan.decision === "close" || plan.decision === "hold") {
    takePosition(world, npc, brain, target, plan, ability !== undefined);
  } else {
    stopWalking(npc);
  }
  if (ability && plan.fire) {
    touchThreat(world, blackboard, target.id);
    castAbility(world, npc, brain, ability, target);
  } else {
    watchReach(world, npc, brain, target);
  }
}

/** A cast is seen through, unless the target has got so close that the NPC must drop it and run. */
export function watchCast(world: World, npc: TacticalNpc, brain: Brain, target: Entity): void {
  if (npc.phase !== "telegraph" || !abilityOf(npc).interruptible) return;
  makePlan(scratchPlan, world, npc, brain, target, undefined);
  if (scratchPlan.decision !== "emergencyRetreat" || !hasShot(world, npc, target)) return;
  cancelCast(world, npc);
  fight(world, npc, brain, target);
}

function makePlan(
  out: Plan,
  world: World,
  npc: TacticalNpc,
  { attack, fleeThreshold }: Brain,
  target: Entity,
  ability: Ability | undefined,
): void {
  measureTo(gap, world, npc, target);
  situation.distance = gap.length;
  situation.range = NO_ABILITY;
  if (ability) situation.range = ability.range;
  situation.health = healthShare(npc);
  situation.fleeThreshold = fleeThreshold;
  situation.radius = npc.radius;
  situation.preferredDistance = attack.preferredDistance;
  situation.minComfortDistance = attack.minComfortDistance;
  if (world.tick < npc.blackboard.corneredUntilTick) situation.minComfortDistance = 0;
  situation.emergencyRetreatThreshold = attack.emergencyRetreatThreshold;
  situation.previous = npc.blackboard.decision;
  decide(out, situation);
}

/** A member of a pack goes round to its side of the target before it opens, but not for long. */
function isOutOfPlace(world: World, npc: TacticalNpc, { attack }: Brain, target: Entity): boolean {
  const { blackboard } = npc;
  if (!blackboard.pack || packOf(world, npc)?.tactic === "kite") return false;
  blackboard.placedTick ||= world.tick + ticksFromSecs(attack.manoeuvreTimeout);
  if (world.tick >= blackboard.placedTick || !packBearing(place.bearing, world, npc, target)) return false;
  return alignment(target, place.bearing, npc) < STRIDE.x;
}

function manoeuvreWanted(
  world: World,
  npc: TacticalNpc,
  brain: Brain,
  target: Entity,
  plan: Plan,
): Manoeuvre | undefined {
  const { blackboard } = npc;
  const { attack, rogue } = brain;
  if (plan.decision === "flee") return "flee";
  if (plan.decision === "emergencyRetreat") return "retreat";
  measureTo(gap, world, npc, target);
  if (rogue && world.tick >= blackboard.flankTick && gap.length <= FLANK_FROM) {
    blackboard.flankTick = world.tick + ticksFromSecs(rogue.flankTimeout + rogue.reflankInterval);
    if (!isBehind(npc, brain, target)) return "flank";
  }
  if (!blackboard.varietyDue) return undefined;
  blackboard.varietyDue = false;
  if (attack.varietyStates.length === 0 || roll(blackboard) >= attack.movementVarietyChance) return undefined;
  return attack.varietyStates[Math.floor(roll(blackboard) * attack.varietyStates.length)];
}

/** Before its ward, where its pack wants it, in its slot, or else at the nearest point. */
function takePosition(
  world: World,
  npc: TacticalNpc,
  brain: Brain,
  target: Entity,
  plan: Plan,
  armed: boolean,
): void {
  if (shieldWard(world, npc, brain, target)) return;
  const { preferredDistance, useCombatSlots } = brain.attack;
  const girth = girthOf(world, target);
  measureEngageDistance(gap, npc, brain.attack);
  const ring = Math.min(plan.distance, gap.length) + girth;
  if (packBearing(place.bearing, world, npc, target)) {
    const pack = packOf(world, npc);
    place.radius = Math.max(ring, pack?.tactic === "kite" && !armed ? pack.kiteRadius : 0);
    if (goAround(world, npc, target, place)) return;
  }
  if (useCombatSlots && takeSlot(slot, world, npc, target)) {
    copyPoint(place.bearing, slot.bearing);
    place.radius = ring + slot.outward;
    if (goAround(world, npc, target, place)) return;
  }
  place.radius = ring;
  const aside = preferredDistance === 0 && bearingClearOfMaster(place.bearing, world, npc, target);
  if (aside && goAround(world, npc, target, place)) return;
  if (plan.decision === "hold") {
    stopWalking(npc);
    return;
  }
  gap.length = hasShot(world, npc, target) ? plan.distance + girth : 0;
  goTo(world, npc, target, "run", gap);
}

/** Drops a target that no path leads to, once the NPC has gone that long without a cast. */
function watchReach(world: World, npc: TacticalNpc, brain: Brain, target: Entity): void {
  const { blackboard } = npc;
  if (!isCutOff(world, npc)) {
    blackboard.unreachableSinceTick = 0;
    return;
  }
  blackboard.unreachableSinceTick ||= world.tick;
  if ((world.tick - blackboard.unreachableSinceTick) * TICK_SECS >= brain.attack.unreachableTargetTimeout) {
    shun(npc, target);
    blackboard.alert = true;
  }
}
