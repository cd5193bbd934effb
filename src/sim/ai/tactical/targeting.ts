import { roll, type Threat } from "../../core/blackboard.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { findStanding } from "../../core/entities.ts";
import { type Entity, healthShare, isFollower, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { nearestOf } from "../../core/neighbours.ts";
import { itemAt, keepIf } from "../../core/pool.ts";
import type { World } from "../../core/world.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { distance, within } from "../../math/vector.ts";
import { foesNoticed } from "../perception.ts";
import { packTarget } from "./pack.ts";
import { dropThreat, findThreat, threatScore, touchThreat } from "./threat.ts";

/** A body that could not be reached is worth another try once it has moved this far. */
const SHUN_RADIUS = 2;

/** Enters the foes that it can see in its table. A follower, which may see hundreds, enters only the nearest. */
export function sweepForFoes(world: World, npc: TacticalNpc, brain: Brain): void {
  const { blackboard } = npc;
  blackboard.sweepTick = world.tick + ticksFromSecs(brain.controller.enemySweepRate);
  const foes = keepIf(foesNoticed(world, npc), isWorthTrying, world, npc);
  if (isFollower(npc)) {
    const nearest = nearestOf(foes, npc);
    if (nearest) touchThreat(world, blackboard, nearest.id);
  } else {
    for (let i = 0; i < foes.count; i++) touchThreat(world, blackboard, itemAt(foes, i).id);
  }
}

function isWorthTrying(_world: World, npc: TacticalNpc, foe: Entity): boolean {
  return !isShunned(npc, foe);
}

export function shun({ blackboard, type, ai }: TacticalNpc, { id, x, y }: Entity): void {
  if (type.hunts && id === ai.target) return;
  dropThreat(blackboard, id);
  blackboard.shunned = [...blackboard.shunned.filter((other) => other.id !== id).slice(-31), { id, x, y }];
}

export function isShunned({ blackboard }: TacticalNpc, foe: Entity): boolean {
  for (const spot of blackboard.shunned) if (spot.id === foe.id) return within(spot, foe, SHUN_RADIUS);
  return false;
}

/** Its target, while that is still in its table. */
export function currentTarget(world: World, npc: TacticalNpc): Entity | undefined {
  return findThreat(npc.blackboard, npc.ai.target) && findStanding(world, npc, npc.ai.target);
}

/** Whom to fight now: a taunter, the pack's choice, or its own, which it reconsiders only now and then. */
export function chooseTarget(world: World, npc: TacticalNpc, brain: Brain): Entity | undefined {
  const { blackboard } = npc;
  if (blackboard.threats.length === 0) return undefined;
  if (world.tick >= blackboard.forcedUntilTick) blackboard.forced = NOBODY;
  const told = findStanding(world, npc, blackboard.forced) ?? packTarget(world, npc);
  if (told && !isShunned(npc, told)) {
    touchThreat(world, blackboard, told.id);
    return told;
  }
  const current = currentTarget(world, npc);
  if (current && world.tick < blackboard.retargetTick) return current;
  blackboard.retargetTick = world.tick + ticksFromSecs(brain.attack.targetReevaluationRate);
  const { style, targetingMode, rampageRetargetChance } = brain.personality;
  if (style === "rampaging") {
    return current && roll(blackboard) >= rampageRetargetChance ? current : atRandom(world, npc, current);
  }
  if (targetingMode === "random") return current ?? atRandom(world, npc, undefined);
  const best = bestFoe(world, npc, brain, undefined);
  if (targetingMode !== "threat" || !best) return best;
  const second = roll(blackboard) < brain.threat.aggressionVarietyChance && bestFoe(world, npc, brain, best);
  // The runner-up never leads, so it is not held to the lead that a switch takes.
  if (second && scoreOf(npc, brain, second) > 0) return second;
  if (!current) return best;
  const lead = scoreOf(npc, brain, best) - scoreOf(npc, brain, current);
  return lead > 0 && lead >= brain.attack.aggressionSwitchThreshold ? best : current;
}

/** Any foe but the one that it is tired of, unless that is the only one. */
function atRandom(world: World, npc: TacticalNpc, tiredOf: Entity | undefined): Entity | undefined {
  const { threats } = npc.blackboard;
  const choices = threats.length - (tiredOf ? 1 : 0);
  if (choices === 0) return tiredOf;
  const drawn = threats[Math.floor(roll(npc.blackboard) * choices)] as Threat;
  return findStanding(world, npc, (drawn.id === tiredOf?.id ? (threats[choices] as Threat) : drawn).id);
}

/** The highest score, and among equals the nearest. */
function bestFoe(
  world: World,
  npc: TacticalNpc,
  brain: Brain,
  except: Entity | undefined,
): Entity | undefined {
  let best: Entity | undefined;
  let most = 0;
  for (const threat of npc.blackboard.threats) {
    const foe = findStanding(world, npc, threat.id);
    if (!foe || foe === except) continue;
    const score = scoreOf(npc, brain, foe);
    if (best && (score < most || (score === most && distance(npc, foe) >= distance(npc, best)))) continue;
    best = foe;
    most = score;
  }
  return best;
}

function scoreOf(npc: TacticalNpc, brain: Brain, foe: Entity): number {
  const mode = brain.personality.targetingMode;
  if (mode === "weakest") return -healthShare(foe);
  const threat = findThreat(npc.blackboard, foe.id);
  return mode === "nearest" || !threat ? 0 : threatScore(threat, foe, brain);
}
