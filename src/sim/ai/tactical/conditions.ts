import type { Condition } from "../../../content/tactical/schema/condition.ts";
import { hasEffect } from "../../abilities/effects.ts";
import { alliesOf, foesOf, healthShare, isUp, type Roster } from "../../abilities/sides.ts";
import type { Enemy } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import { brainOf, isTactical, type Npc, roll } from "./mind.ts";

/** Whether every part that is given holds. A question about a target fails when there is none. */
export function holds(world: World, npc: Enemy, target: Target | undefined, condition: Condition): boolean {
  if (!isTactical(npc) || !holdsOfSelf(world, npc, condition)) return false;
  if (!holdsOfTarget(world, npc, target, condition) || !holdsOfOthers(world, npc, condition)) return false;
  return condition.chance === undefined || roll(npc.mind) < condition.chance;
}

function holdsOfSelf(world: World, npc: Npc, condition: Condition): boolean {
  const { healthBelow, healthAbove, hasEffect: has, lacksEffect: lacks, inCombat, phase } = condition;
  return (
    (healthBelow === undefined || healthShare(world, npc) < healthBelow) &&
    (healthAbove === undefined || healthShare(world, npc) > healthAbove) &&
    (has === undefined || hasEffect(npc, has)) &&
    (lacks === undefined || !hasEffect(npc, lacks)) &&
    (inCombat === undefined || inCombat === (npc.target !== NOBODY)) &&
    (phase === undefined || phase === brainOf(world, npc).boss?.phases[npc.mind.phase]?.id)
  );
}

function holdsOfTarget(world: World, npc: Npc, target: Target | undefined, condition: Condition): boolean {
  const { targetHealthBelow: below, targetHealthAbove: above, targetWithin, targetBeyond } = condition;
  const { targetHasEffect: has, targetLacksEffect: lacks } = condition;
  if (!target) return (below ?? above ?? targetWithin ?? targetBeyond ?? has ?? lacks) === undefined;
  return (
    (below === undefined || healthShare(world, target) < below) &&
    (above === undefined || healthShare(world, target) > above) &&
    (targetWithin === undefined || within(npc, target, targetWithin)) &&
    (targetBeyond === undefined || !within(npc, target, targetBeyond)) &&
    (has === undefined || hasEffect(target, has)) &&
    (lacks === undefined || !hasEffect(target, lacks))
  );
}

/** More than any body has, so that a count takes in the healthy too. */
const ANY_HEALTH = 2;

function holdsOfOthers(world: World, npc: Npc, { foesNear, allyHealthBelow }: Condition): boolean {
  if (foesNear && countNear(world, npc, foesOf(world, npc), foesNear.within, ANY_HEALTH) < foesNear.count) {
    return false;
  }
  if (allyHealthBelow === undefined) return true;
  const { detectionRadius } = brainOf(world, npc).controller;
  return countNear(world, npc, alliesOf(world, npc), detectionRadius, allyHealthBelow) > 0;
}

function countNear(world: World, npc: Npc, side: Roster, radius: number, healthBelow: number): number {
  let found = 0;
  for (let i = 0; i < side.count; i++) {
    const body = side.items[i] as Target;
    if (body === npc || body.dock !== npc.dock || !within(npc, body, radius)) continue;
    if (isUp(body) && healthShare(world, body) < healthBelow) found++;
  }
  return found;
}
