// Ways of moving in mid-fight. Each keeps its target, and each ends by the clock if nothing ends it sooner.

import type { Brain } from "../../../content/tactical/brain.ts";
import { alignment } from "../../combat/arc.ts";
import type { EnemyMode } from "../../enemy.ts";
import { cosTurns } from "../../math/angle.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { distance, point, within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { girthOf } from "./casting.ts";
import { bearingOf, goAround, goAway, rotate, STRIDE } from "./circling.ts";
import { engageDistance } from "./decision.ts";
import { NO_SLOT, type Npc, roll } from "./mind.ts";
import { stop } from "./route.ts";

export type Manoeuvre = "orbit" | "flank" | "retreat" | "flee";

/** The furthest that it plans a step back. It plans again on each update. */
const LONGEST_STEP_BACK = 4;
/** How far beyond its fighting distance an NPC that fights in melee retreats. */
const BREATHING_ROOM = 2;
const REAR_ARC_DEGREES = 105;
/** It has come round once it is this close to its ring. */
const ON_RING = 0.5;

const bearing = point();

export function isManoeuvre(mode: EnemyMode): mode is Manoeuvre {
  return mode === "orbit" || mode === "flank" || mode === "retreat" || mode === "flee";
}

export function beginManoeuvre(world: World, npc: Npc, brain: Brain, mode: Manoeuvre): void {
  if (npc.mode === mode) return;
  const { mind } = npc;
  const secs = (mode === "flank" && brain.rogue?.flankTimeout) || brain.attack.manoeuvreTimeout;
  setMode(world, npc, mode, npc.target);
  mind.modeEndsTick = world.tick + ticksFromSecs(secs);
  mind.spin = roll(mind) < 0.5 ? -1 : 1;
  mind.slot = NO_SLOT;
}

/** Carries on with the manoeuvre. False once it is over, and the NPC is back in the fight. */
export function manoeuvre(world: World, npc: Npc, brain: Brain, target: Target): boolean {
  const { mind } = npc;
  if (world.tick < mind.modeEndsTick && carryOn(world, npc, brain, target)) return true;
  // An NPC that could not get clear stands and fights for as long as it tried.
  if (npc.mode === "retreat" && within(npc, target, brain.attack.minComfortDistance)) {
    mind.corneredUntilTick = world.tick + ticksFromSecs(brain.attack.manoeuvreTimeout);
  }
  stop(npc);
  setMode(world, npc, "aggro", target.id);
  return false;
}

function carryOn(world: World, npc: Npc, brain: Brain, target: Target): boolean {
  const { attack } = brain;
  const ring = engageDistance(npc.radius, attack.preferredDistance) + girthOf(world, target);
  switch (npc.mode) {
    case "orbit":
      if (orbit(world, npc, target, ring)) return true;
      npc.mind.spin = npc.mind.spin === 1 ? -1 : 1;
      return orbit(world, npc, target, ring);
    case "flank":
      if (isBehind(npc, brain, target) && within(npc, target, ring + ON_RING)) return false;
      bearing.x = -target.facing.x;
      bearing.y = -target.facing.y;
      return goAround(world, npc, target, bearing, ring);
    case "retreat":
      return backOff(world, npc, target, attack.preferredDistance || ring + BREATHING_ROOM);
    default:
      // Cornered, it cowers until its time is up.
      if (!backOff(world, npc, target, attack.safeDistance)) stop(npc);
      return within(npc, target, attack.safeDistance);
  }
}

function orbit(world: World, npc: Npc, target: Target, ring: number): boolean {
  bearingOf(bearing, npc, target);
  rotate(bearing, bearing, STRIDE, npc.mind.spin);
  return goAround(world, npc, target, bearing, ring);
}

export function isBehind(npc: Npc, { rogue }: Brain, target: Target): boolean {
  return alignment(target, target.facing, npc) <= cosTurns((rogue?.rearArcDegrees ?? REAR_ARC_DEGREES) / 360);
}

/** Moves off toward a distance from the target. False once it is there, or if it is cornered. */
export function backOff(world: World, npc: Npc, target: Target, wanted: number): boolean {
  const short = wanted + girthOf(world, target) - distance(npc, target);
  return short > 0 && goAway(world, npc, target, Math.min(LONGEST_STEP_BACK, short + ON_RING));
}
