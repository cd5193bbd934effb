// Ways of moving in mid-fight. Each keeps its target, and each ends by the clock if nothing ends it sooner.

import { alignment } from "../../combat/arc.ts";
import { girthOf } from "../../combat/hit.ts";
import type { AiMode } from "../../core/ai-control.ts";
import { NO_SLOT, roll } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { brainOf, type Entity, type TacticalNpc } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { cosTurns } from "../../math/angle.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { measure, newGap, within } from "../../math/vector.ts";
import { setMode } from "../mode.ts";
import { bearingOf, goAround, goAway, newOffset, type Offset, rotate, STRIDE } from "./circling.ts";
import { measureEngageDistance } from "./decision.ts";
import { stopWalking } from "./route.ts";

export type Manoeuvre = "orbit" | "flank" | "retreat" | "flee";

/** The furthest that it plans a step back. It plans again on each update. */
const LONGEST_STEP_BACK = 4;
/** How far beyond its fighting distance an NPC that fights in melee retreats. */
const BREATHING_ROOM = 2;
const REAR_ARC_DEGREES = 105;
/** It has come round once it is this close to its ring. */
const ON_RING = 0.5;

const place = newOffset();
const step = newGap();

export function isManoeuvre(mode: AiMode): mode is Manoeuvre {
  return mode === "orbit" || mode === "flank" || mode === "retreat" || mode === "flee";
}

export function beginManoeuvre(world: World, npc: TacticalNpc, brain: Brain, mode: Manoeuvre): void {
  if (npc.ai.mode === mode) return;
  const { blackboard } = npc;
  const secs = (mode === "flank" && brain.rogue?.flankTimeout) || brain.attack.manoeuvreTimeout;
  setMode(world, npc, mode, npc.ai.target);
  blackboard.manoeuvreEndsTick = world.tick + ticksFromSecs(secs);
  blackboard.spin = roll(blackboard) < 0.5 ? -1 : 1;
  blackboard.slot = NO_SLOT;
}

/** Carries on with the manoeuvre. False once it is over, and the NPC is back in the fight. */
export function manoeuvre(world: World, npc: TacticalNpc, brain: Brain, target: Entity): boolean {
  const { blackboard } = npc;
  if (world.tick < blackboard.manoeuvreEndsTick && carryOn(world, npc, brain, target)) return true;
  if (npc.ai.mode === "retreat" && within(npc, target, brain.attack.minComfortDistance))
    markCornered(world, npc);
  stopWalking(npc);
  setMode(world, npc, "aggro", target.id);
  return false;
}

/** An NPC that could not get clear stands and fights for as long as it would have tried. */
export function markCornered(world: World, npc: TacticalNpc): void {
  npc.blackboard.corneredUntilTick = world.tick + ticksFromSecs(brainOf(npc).attack.manoeuvreTimeout);
}

function carryOn(world: World, npc: TacticalNpc, brain: Brain, target: Entity): boolean {
  const { attack } = brain;
  measureEngageDistance(step, npc, attack);
  const ring = step.length + girthOf(world, target);
  place.radius = ring;
  switch (npc.ai.mode) {
    case "orbit":
      if (orbit(world, npc, target, place)) return true;
      npc.blackboard.spin = npc.blackboard.spin === 1 ? -1 : 1;
      return orbit(world, npc, target, place);
    case "flank":
      if (isBehind(npc, brain, target) && within(npc, target, ring + ON_RING)) return false;
      place.bearing.x = -target.facing.x;
      place.bearing.y = -target.facing.y;
      return goAround(world, npc, target, place);
    case "retreat":
      return backOff(world, npc, target, attack.preferredDistance || ring + BREATHING_ROOM);
    default:
      // Cornered, it cowers until its time is up.
      if (!backOff(world, npc, target, attack.safeDistance)) stopWalking(npc);
      return within(npc, target, attack.safeDistance);
  }
}

function orbit(world: World, npc: TacticalNpc, target: Entity, onRing: Offset): boolean {
  bearingOf(onRing.bearing, npc, target);
  rotate(onRing.bearing, onRing.bearing, STRIDE, npc.blackboard.spin);
  return goAround(world, npc, target, onRing);
}

export function isBehind(npc: TacticalNpc, { rogue }: Brain, target: Entity): boolean {
  return alignment(target, target.facing, npc) <= cosTurns((rogue?.rearArcDegrees ?? REAR_ARC_DEGREES) / 360);
}

/** Moves off toward a distance from the target. False once it is there, or if it is cornered. */
export function backOff(world: World, npc: TacticalNpc, target: Entity, wanted: number): boolean {
  measure(step, npc, target);
  const short = wanted + girthOf(world, target) - step.length;
  step.length = Math.min(LONGEST_STEP_BACK, short + ON_RING);
  return short > 0 && goAway(world, npc, target, step);
}
