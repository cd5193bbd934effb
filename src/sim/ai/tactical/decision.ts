// The one decision that every archetype shares. Melee, archer and caster differ only in the numbers that go in.

import type { Decision } from "../../core/blackboard.ts";
import { type Gap, newGap } from "../../math/vector.ts";

export const NO_ABILITY = -1;

export interface Situation {
  distance: number;
  /** The range of the ability that it would cast now, or `NO_ABILITY`. */
  range: number;
  health: number;
  /** 0 if it cannot flee. */
  fleeThreshold: number;
  radius: number;
  preferredDistance: number;
  minComfortDistance: number;
  emergencyRetreatThreshold: number;
  previous: Decision;
}

export interface Plan {
  decision: Decision;
  fire: boolean;
  /** How close to go, when closing. */
  distance: number;
}

/** A target that is being fought may drift this much further, so that strafing on the edge causes no shudder. */
export const HYSTERESIS = 1.1;
/** It closes to this share of its range, so that it does not stop on the very edge. */
const WELL_IN_RANGE = 0.9;
const ENGAGE_SLACK = 1.1;

const engagement = newGap();

/** Writes the distance that an NPC fights at. */
export function measureEngageDistance(
  out: Gap,
  { radius }: Pick<Situation, "radius">,
  { preferredDistance }: Pick<Situation, "preferredDistance">,
): void {
  if (preferredDistance > 0) out.length = preferredDistance;
  else out.length = Math.max(2 * radius, 1);
}

/** Pure. The first rule that matches wins. */
export function decide(plan: Plan, situation: Readonly<Situation>): void {
  const { distance, range, fleeThreshold, preferredDistance, minComfortDistance, previous } = situation;
  const tolerance = previous === "attack" || previous === "hold" ? HYSTERESIS : 1;
  measureEngageDistance(engagement, situation, situation);
  const engage = engagement.length;
  plan.fire = false;
  plan.distance = engage;
  if (fleeThreshold > 0 && situation.health <= fleeThreshold) {
    plan.decision = "flee";
  } else if (distance < minComfortDistance * situation.emergencyRetreatThreshold) {
    plan.decision = "emergencyRetreat";
  } else if (distance < minComfortDistance) {
    plan.decision = "backAway";
    plan.fire = distance <= range;
  } else if (distance <= range * tolerance) {
    plan.decision = "attack";
    plan.fire = true;
  } else if (range !== NO_ABILITY) {
    plan.decision = "close";
    plan.distance = preferredDistance > 0 ? Math.min(range * WELL_IN_RANGE, engage) : range * WELL_IN_RANGE;
  } else {
    plan.decision = distance > engage * ENGAGE_SLACK * tolerance ? "close" : "hold";
  }
}
