import { roll } from "../../core/blackboard.ts";
import type { Condition } from "../../core/definitions/action.ts";
import { brainOf, type Entity, healthShare, isStanding, isTactical } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { alliesOf, findNear, foesOf } from "../../core/neighbours.ts";
import { itemAt } from "../../core/pool.ts";
import { hasEffect } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { within } from "../../math/vector.ts";

/**
 * Whether every part that is given holds. A question about a target fails when there is none. So does one about the
 * caster, who may have left the world while a projectile flew.
 */
export function conditionHolds(
  world: World,
  caster: Entity | undefined,
  target: Entity | undefined,
  condition: Condition,
): boolean {
  if (!caster) return Object.keys(condition).every(isOfTarget) && holdsOfTarget(caster, target, condition);
  const stream = caster.blackboard ?? caster.client;
  if (!stream || !holdsOfSelf(world, caster, condition)) return false;
  if (!holdsOfTarget(caster, target, condition) || !holdsOfOthers(world, caster, condition)) return false;
  return condition.chance === undefined || roll(stream) < condition.chance;
}

function isOfTarget(part: string): boolean {
  return part.startsWith("target");
}

function holdsOfSelf(world: World, caster: Entity, condition: Condition): boolean {
  const { healthBelow, healthAbove, hasEffect: has, lacksEffect: lacks, inCombat, phase } = condition;
  return (
    (healthBelow === undefined || healthShare(caster) < healthBelow) &&
    (healthAbove === undefined || healthShare(caster) > healthAbove) &&
    (has === undefined || hasEffect(caster, has)) &&
    (lacks === undefined || !hasEffect(caster, lacks)) &&
    (inCombat === undefined || inCombat === isInCombat(world, caster)) &&
    (phase === undefined ||
      (isTactical(caster) && phase === brainOf(caster).boss?.phases[caster.blackboard.bossPhase]?.id))
  );
}

/** An NPC has a target, and a player is one. */
function isInCombat(world: World, { id, ai }: Entity): boolean {
  return ai ? ai.target !== NOBODY : world.awakeEnemies.some((enemy) => enemy.ai.target === id);
}

function holdsOfTarget(
  caster: Entity | undefined,
  target: Entity | undefined,
  condition: Condition,
): boolean {
  const { targetHealthBelow: below, targetHealthAbove: above, targetWithin, targetBeyond } = condition;
  const { targetHasEffect: has, targetLacksEffect: lacks } = condition;
  if (!target) return (below ?? above ?? targetWithin ?? targetBeyond ?? has ?? lacks) === undefined;
  return (
    (below === undefined || healthShare(target) < below) &&
    (above === undefined || healthShare(target) > above) &&
    (targetWithin === undefined || isWithin(caster, target, targetWithin)) &&
    (targetBeyond === undefined || !isWithin(caster, target, targetBeyond)) &&
    (has === undefined || hasEffect(target, has)) &&
    (lacks === undefined || !hasEffect(target, lacks))
  );
}

/** A caster who is in another area, or in none, is further off than any distance. */
function isWithin(caster: Entity | undefined, target: Entity, distance: number): boolean {
  return caster?.area === target.area && within(caster, target, distance);
}

/** More than any body has, so that a count takes in the healthy too. */
const ANY_HEALTH = 2;

function holdsOfOthers(world: World, caster: Entity, { foesNear, allyHealthBelow }: Condition): boolean {
  if (foesNear && countNear(world, caster, foesOf(caster), foesNear.within, ANY_HEALTH) < foesNear.count) {
    return false;
  }
  if (allyHealthBelow === undefined) return true;
  const { radius } = isTactical(caster) ? brainOf(caster).senses : world.rules.ai.senses;
  return countNear(world, caster, alliesOf(caster), radius, allyHealthBelow) > 0;
}

function countNear(
  world: World,
  caster: Entity,
  groups: number,
  radius: number,
  healthBelow: number,
): number {
  const bodies = findNear(world, caster.area, caster, Math.ceil(radius), groups);
  let found = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    if (
      body !== caster &&
      within(caster, body, radius) &&
      isStanding(body) &&
      healthShare(body) < healthBelow
    )
      found++;
  }
  return found;
}
