// One update of a fight: pick an ability, make the shared decision, and carry it out.

import type { Brain } from "../../../content/tactical/brain.ts";
import { healthShare } from "../../abilities/sides.ts";
import { alignment } from "../../combat/arc.ts";
import { cancelCast } from "../../combat/boundary.ts";
import { NO_ATTACK } from "../../enemy.ts";
import { TICK_SECS, ticksFromSecs } from "../../math/time.ts";
import { newGap, point, within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import { typeOf, type World } from "../../world.ts";
import { cast, girthOf, measureTo, pickAbility, spellAt } from "./casting.ts";
import { goAround, STRIDE } from "./circling.ts";
import { decide, engageDistance, NO_ABILITY, type Plan, type Situation } from "./decision.ts";
import { shieldWard } from "./defender.ts";
import { mend } from "./healer.ts";
import { backOff, beginManoeuvre, isBehind, isManoeuvre, type Manoeuvre, manoeuvre } from "./manoeuvres.ts";
import { type Npc, roll } from "./mind.ts";
import { packBearing, packOf } from "./pack.ts";
import { bearingClearOfOwner } from "./pet.ts";
import { goTo, stop } from "./route.ts";
import { takeSlot } from "./slots.ts";
import { shun } from "./targeting.ts";
import { touchThreat } from "./threat.ts";

/** A rogue starts to go round, and its clock to run, this close to its target. */
const FLANK_FROM = 4;

const plan: Plan = { move: "hold", fire: false, distance: 0.5 };
const situation: Situation = {
  distance: 0.5,
  range: 0.5,
  health: 0.5,
  fleeThreshold: 0.5,
  radius: 0.5,
  preferredDistance: 0.5,
  minComfortDistance: 0.5,
  emergencyRetreatThreshold: 0.5,
  previous: "hold",
};
const bearing = point();
const gap = newGap();

export function fight(world: World, npc: Npc, brain: Brain, target: Target): void {
  const { mind } = npc;
  if (isManoeuvre(npc.mode)) {
    weigh(world, npc, brain, target, NO_ATTACK);
    if (plan.move === "flee") beginManoeuvre(world, npc, brain, "flee");
    if (manoeuvre(world, npc, brain, target)) return;
  }
  const index = pickAbility(world, npc, brain, target);
  weigh(world, npc, brain, target, index);
  if (plan.move === "attack" && isOutOfPlace(world, npc, brain, target)) {
    plan.move = "close";
    plan.fire = false;
  }
  mind.move = plan.move;
  if (plan.move === "flee" && !within(npc, target, brain.attack.safeDistance)) {
    stop(npc);
    return;
  }
  const wanted = manoeuvreWanted(world, npc, brain, target);
  if (wanted) {
    beginManoeuvre(world, npc, brain, wanted);
    if (manoeuvre(world, npc, brain, target)) return;
  }
  if (mend(world, npc, brain, target)) return;
  if (plan.move === "backAway") {
    const { preferredDistance, minComfortDistance } = brain.attack;
    if (!backOff(world, npc, target, Math.max(preferredDistance, minComfortDistance))) stop(npc);
  } else if (plan.move === "close" || plan.move === "hold") {
    takePosition(world, npc, brain, target, index !== NO_ATTACK);
  } else {
    stop(npc);
  }
  if (plan.fire) {
    touchThreat(world, mind, target.id);
    cast(world, npc, brain, index, target);
  } else {
    watchReach(world, npc, brain, target);
  }
}

/** A cast is seen through, unless the target has got so close that the NPC must drop it and run. */
export function watchCast(world: World, npc: Npc, brain: Brain, target: Target): void {
  if (npc.phase !== "telegraph" || !spellAt(world, npc, npc.attack).interruptible) return;
  weigh(world, npc, brain, target, NO_ATTACK);
  if (plan.move !== "emergencyRetreat") return;
  cancelCast(world, npc);
  fight(world, npc, brain, target);
}

function weigh(
  world: World,
  npc: Npc,
  { attack, fleeThreshold }: Brain,
  target: Target,
  index: number,
): void {
  measureTo(gap, world, npc, target);
  situation.distance = gap.length;
  situation.range = index === NO_ATTACK ? NO_ABILITY : spellAt(world, npc, index).range;
  situation.health = healthShare(world, npc);
  situation.fleeThreshold = fleeThreshold;
  situation.radius = npc.radius;
  situation.preferredDistance = attack.preferredDistance;
  situation.minComfortDistance = world.tick < npc.mind.corneredUntilTick ? 0 : attack.minComfortDistance;
  situation.emergencyRetreatThreshold = attack.emergencyRetreatThreshold;
  situation.previous = npc.mind.move;
  decide(plan, situation);
}

/** A member of a pack goes round to its side of the target before it opens, but not for long. */
function isOutOfPlace(world: World, npc: Npc, { attack }: Brain, target: Target): boolean {
  const { mind } = npc;
  if (!mind.pack || packOf(world, npc)?.tactic === "kite") return false;
  mind.placedTick ||= world.tick + ticksFromSecs(attack.manoeuvreTimeout);
  if (world.tick >= mind.placedTick || !packBearing(bearing, world, npc, target)) return false;
  return alignment(target, bearing, npc) < STRIDE.x;
}

function manoeuvreWanted(world: World, npc: Npc, brain: Brain, target: Target): Manoeuvre | undefined {
  const { mind } = npc;
  const { attack, rogue } = brain;
  if (plan.move === "flee") return "flee";
  if (plan.move === "emergencyRetreat") return "retreat";
  if (rogue && world.tick >= mind.flankTick && situation.distance <= FLANK_FROM) {
    mind.flankTick = world.tick + ticksFromSecs(rogue.flankTimeout + rogue.reflankInterval);
    if (!isBehind(npc, brain, target)) return "flank";
  }
  if (!mind.varietyDue) return undefined;
  mind.varietyDue = false;
  if (attack.varietyStates.length === 0 || roll(mind) >= attack.movementVarietyChance) return undefined;
  return attack.varietyStates[Math.floor(roll(mind) * attack.varietyStates.length)];
}

/** Before its ward, where its pack wants it, in its slot, or else at the nearest point. */
function takePosition(world: World, npc: Npc, brain: Brain, target: Target, armed: boolean): void {
  if (shieldWard(world, npc, brain, target)) return;
  const { preferredDistance, useCombatSlots } = brain.attack;
  const girth = girthOf(world, target);
  const ring = Math.min(plan.distance, engageDistance(npc.radius, preferredDistance)) + girth;
  if (packBearing(bearing, world, npc, target)) {
    const pack = packOf(world, npc);
    const radius = pack?.tactic === "kite" && !armed ? Math.max(ring, pack.kiteRadius) : ring;
    if (goAround(world, npc, target, bearing, radius)) return;
  }
  // At range there is room for all, so a slot is only somewhere to make for while closing.
  const slotted = useCombatSlots && (preferredDistance === 0 || plan.move === "close");
  const place = slotted && takeSlot(world, npc, target);
  if (place && goAround(world, npc, target, place.bearing, ring + place.outward)) return;
  const aside = preferredDistance === 0 && bearingClearOfOwner(bearing, world, npc, target);
  if (aside && goAround(world, npc, target, bearing, ring)) return;
  if (plan.move === "hold") stop(npc);
  else goTo(world, npc, target, typeOf(world, npc).moveSpeed, plan.distance + girth);
}

/** Drops a target that no path leads to, once the NPC has gone that long without a cast. */
function watchReach(world: World, npc: Npc, brain: Brain, target: Target): void {
  const { mind } = npc;
  if (mind.route.result !== "partial" && mind.route.result !== "failed") {
    mind.unreachableSinceTick = 0;
    return;
  }
  mind.unreachableSinceTick ||= world.tick;
  if ((world.tick - mind.unreachableSinceTick) * TICK_SECS >= brain.attack.unreachableTargetTimeout) {
    shun(npc, target);
    mind.alert = true;
  }
}
