import { roll } from "../../core/blackboard.ts";
import type { Condition } from "../../core/definitions/action.ts";
import {
  brainOf,
  type Entity,
  healthShare,
  isStanding,
  isTactical,
  type TacticalNpc,
} from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { alliesOf, findNear, foesOf } from "../../core/neighbours.ts";
import { itemAt } from "../../core/pool.ts";
import { hasEffect } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { within } from "../../math/vector.ts";

/** Whether every part that is given holds. A question about a target fails when there is none. */
export function conditionHolds(
  world: World,
  npc: Entity,
  target: Entity | undefined,
  condition: Condition,
): boolean {
  if (!isTactical(npc) || !holdsOfSelf(npc, condition)) return false;
  if (!holdsOfTarget(npc, target, condition) || !holdsOfOthers(world, npc, condition)) return false;
  return condition.chance === undefined || roll(npc.blackboard) < condition.chance;
}

function holdsOfSelf(npc: TacticalNpc, condition: Condition): boolean {
  const { healthBelow, healthAbove, hasEffect: has, lacksEffect: lacks, inCombat, phase } = condition;
  return (
    (healthBelow === undefined || healthShare(npc) < healthBelow) &&
    (healthAbove === undefined || healthShare(npc) > healthAbove) &&
    (has === undefined || hasEffect(npc, has)) &&
    (lacks === undefined || !hasEffect(npc, lacks)) &&
    (inCombat === undefined || inCombat === (npc.ai.target !== NOBODY)) &&
    (phase === undefined || phase === brainOf(npc).boss?.phases[npc.blackboard.bossPhase]?.id)
  );
}

function holdsOfTarget(npc: TacticalNpc, target: Entity | undefined, condition: Condition): boolean {
  const { targetHealthBelow: below, targetHealthAbove: above, targetWithin, targetBeyond } = condition;
  const { targetHasEffect: has, targetLacksEffect: lacks } = condition;
  if (!target) return (below ?? above ?? targetWithin ?? targetBeyond ?? has ?? lacks) === undefined;
  return (
    (below === undefined || healthShare(target) < below) &&
    (above === undefined || healthShare(target) > above) &&
    (targetWithin === undefined || within(npc, target, targetWithin)) &&
    (targetBeyond === undefined || !within(npc, target, targetBeyond)) &&
    (has === undefined || hasEffect(target, has)) &&
    (lacks === undefined || !hasEffect(target, lacks))
  );
}

/** More than any body has, so that a count takes in the healthy too. */
const ANY_HEALTH = 2;

function holdsOfOthers(world: World, npc: TacticalNpc, { foesNear, allyHealthBelow }: Condition): boolean {
  if (foesNear && countNear(world, npc, foesOf(npc), foesNear.within, ANY_HEALTH) < foesNear.count) {
    return false;
  }
  if (allyHealthBelow === undefined) return true;
  return countNear(world, npc, alliesOf(npc), brainOf(npc).senses.radius, allyHealthBelow) > 0;
}

function countNear(
  world: World,
  npc: TacticalNpc,
  groups: number,
  radius: number,
  healthBelow: number,
): number {
  const bodies = findNear(world, npc.area, npc, Math.ceil(radius), groups);
  let found = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    if (body !== npc && within(npc, body, radius) && isStanding(body) && healthShare(body) < healthBelow)
      found++;
  }
  return found;
}
