import { hasShot } from "../../combat/hit.ts";
import { roll } from "../../core/blackboard.ts";
import type { Ability } from "../../core/definitions/ability.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { type Entity, healthShare, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { alliesOf, findNear } from "../../core/neighbours.ts";
import { itemAt } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { TICK_HZ } from "../../math/time.ts";
import { newGap, within } from "../../math/vector.ts";
import { abilityScore, castAbility, helps, isReady, MOST_JITTER } from "./casting.ts";
import { conditionHolds } from "./conditions.ts";
import { goTo, isCutOff, stopWalking } from "./route.ts";
import { isShunned, shun } from "./targeting.ts";

/** After a look round that finds nobody in need, the next one waits this long. */
const SCAN_TICKS = TICK_HZ / 2;
/** Above any score, since a rotation's entries are tried before the scorer. */
const LISTED_SCORE = 1e12;

const short = newGap();

/**
 * Casts an ability on the ally that needs it most, or walks into range to. A healer uses all that it has
 * for allies, and any other NPC those that its rotation lists. True if that takes up this update.
 */
export function mend(world: World, npc: TacticalNpc, brain: Brain, target: Entity | undefined): boolean {
  if ((!brain.healer && !brain.rotation) || world.tick < npc.blackboard.mendTick) return false;
  const ability = pickForAllies(world, npc, brain, target);
  const ally = ability && patientOf(world, npc, brain, ability);
  if (!ability || !ally) {
    npc.blackboard.mendTick = world.tick + SCAN_TICKS;
    return false;
  }
  if (canCastOn(world, npc, ability, ally)) {
    stopWalking(npc);
    castAbility(world, npc, brain, ability, ally);
    return true;
  }
  short.length = hasShot(world, npc, ally) ? ability.range * 0.9 : 0;
  const path = goTo(world, npc, ally, "run", short);
  if (path === "throttled" || !isCutOff(world, npc)) return true;
  // No path leads to this one, so the next update looks past it to the others.
  shun(npc, ally);
  return false;
}

function canCastOn(world: World, npc: TacticalNpc, ability: Ability, ally: Entity): boolean {
  return within(npc, ally, ability.range) && hasShot(world, npc, ally);
}

/** The best ability that some ally needs. That ally may be out of range. */
function pickForAllies(
  world: World,
  npc: TacticalNpc,
  brain: Brain,
  target: Entity | undefined,
): Ability | undefined {
  let best: Ability | undefined;
  let most = 0;
  for (const ability of npc.type.abilities) {
    if (!isReady(world, npc, ability)) continue;
    const ally = isForAllies(world, npc, brain, ability, target) && patientOf(world, npc, brain, ability);
    const score = ally ? scoreFor(npc, brain, ability, ally) : 0;
    if (score <= most) continue;
    best = ability;
    most = score;
  }
  return best;
}

function scoreFor(
  npc: TacticalNpc,
  { rotation, personality }: Brain,
  ability: Ability,
  ally: Entity,
): number {
  const entries = rotation?.entries ?? NO_ENTRIES;
  const first = rotation?.order === "sequence" ? npc.blackboard.rotationAt : 0;
  for (let n = 0; n < entries.length; n++) {
    if (entries[(first + n) % entries.length]?.ability === ability.id) return LISTED_SCORE - n;
  }
  const inRange = within(npc, ally, ability.range);
  const score = abilityScore(ability, personality, inRange);
  // Out of range, jitter would send it toward another patient on each update.
  return inRange && score > 0 ? score + roll(npc.blackboard) * MOST_JITTER : score;
}

function patientOf(world: World, npc: TacticalNpc, { healer }: Brain, ability: Ability): Entity | undefined {
  return neediestAlly(
    world,
    npc,
    ability,
    healer?.healThreshold ?? 1,
    healer?.allyScanRadius ?? ability.range,
  );
}

function isForAllies(
  world: World,
  npc: TacticalNpc,
  brain: Brain,
  ability: Ability,
  target: Entity | undefined,
): boolean {
  const { id, side, scripted, intents } = ability;
  const named = brain.healer?.healAbilities.includes(id);
  if (side !== "allies" && !named) return false;
  for (const entry of brain.rotation?.entries ?? NO_ENTRIES) {
    if (entry.ability === id) return !entry.when || conditionHolds(world, npc, target, entry.when);
  }
  if (!brain.healer || (scripted && !named)) return false;
  // A buff alone is for a fight. It would otherwise be kept up for ever.
  return npc.ai.target !== NOBODY || intents.length > 1 || intents[0] !== "buff";
}

const NO_ENTRIES: NonNullable<Brain["rotation"]>["entries"] = [];

/**
 * Of the allies that an ability would help, the caster included, the one with the least health. Without a
 * `radius` to walk in, only one that it can cast on from where it stands.
 */
export function neediestAlly(
  world: World,
  npc: TacticalNpc,
  ability: Ability,
  healBelow: number,
  radius?: number,
): Entity | undefined {
  const allies = findNear(world, npc.area, npc, Math.ceil(radius ?? ability.range), alliesOf(npc));
  let neediest: Entity | undefined;
  let least = Infinity;
  for (let i = 0; i < allies.count; i++) {
    const ally = itemAt(allies, i);
    const health = healthShare(ally);
    if (health >= least || !within(npc, ally, radius ?? ability.range)) continue;
    // A projectile never hits its owner.
    if (ally === npc && ability.shape === "projectile") continue;
    if (!helps(world, npc, ability, ally, healBelow)) continue;
    if (!canCastOn(world, npc, ability, ally) && (radius === undefined || isShunned(npc, ally))) continue;
    neediest = ally;
    least = health;
  }
  return neediest;
}
