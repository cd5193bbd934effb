import type { Brain } from "../../../content/tactical/brain.ts";
import { findStanding, foesOf, healthShare, isPet, isUp } from "../../abilities/sides.ts";
import { NOBODY } from "../../ids.ts";
import { ticksFromSecs } from "../../math/time.ts";
import { distance, within } from "../../math/vector.ts";
import type { Target } from "../../player.ts";
import type { World } from "../../world.ts";
import { type Npc, roll, type Threat } from "./mind.ts";
import { packTarget } from "./pack.ts";
import { dropThreat, findThreat, threatScore, touchThreat } from "./threat.ts";

/** A foe that could not be reached is worth another try once it has moved this far. */
const SHUN_RADIUS = 2;

/** Enters the foes that it can see in its table. A pet, which may see hundreds, enters only the nearest. */
export function sweepForFoes(world: World, npc: Npc, brain: Brain): void {
  const { items, count } = foesOf(world, npc);
  const leash = leashOf(npc, brain);
  let nearest: Target | undefined;
  npc.mind.sweepTick = world.tick + ticksFromSecs(brain.controller.enemySweepRate);
  for (let i = 0; i < count; i++) {
    const foe = items[i] as Target;
    if (foe.dock !== npc.dock || !within(npc, foe, brain.controller.detectionRadius)) continue;
    if (!isUp(foe) || !within(npc.post, foe, leash) || isShunned(npc, foe)) continue;
    if (!isPet(npc)) touchThreat(world, npc.mind, foe.id);
    else if (!nearest || distance(npc, foe) < distance(npc, nearest)) nearest = foe;
  }
  if (nearest) touchThreat(world, npc.mind, nearest.id);
}

/** How far from its post it fights. A pet's post is its owner, or where it was told to stay. */
export function leashOf(npc: Npc, brain: Brain): number {
  return isPet(npc) ? brain.attack.ownerLeashRange : brain.controller.leashRange;
}

export function shun({ mind }: Npc, { id, x, y }: Target): void {
  dropThreat(mind, id);
  mind.shunned = [...mind.shunned.filter((other) => other.id !== id).slice(-31), { id, x, y }];
}

function isShunned({ mind }: Npc, foe: Target): boolean {
  for (const spot of mind.shunned) if (spot.id === foe.id) return within(spot, foe, SHUN_RADIUS);
  return false;
}

/** Its target, while that is still in its table. */
export function currentTarget(world: World, npc: Npc): Target | undefined {
  return findThreat(npc.mind, npc.target) && findStanding(world, npc, npc.target);
}

/** Whom to fight now: a taunter, the pack's choice, or its own, which it reconsiders only now and then. */
export function chooseTarget(world: World, npc: Npc, brain: Brain): Target | undefined {
  const { mind } = npc;
  if (mind.threats.length === 0) return undefined;
  if (world.tick >= mind.forcedUntilTick) mind.forced = NOBODY;
  const told = findStanding(world, npc, mind.forced) ?? packTarget(world, npc);
  if (told && !isShunned(npc, told)) {
    touchThreat(world, mind, told.id);
    return told;
  }
  const current = currentTarget(world, npc);
  if (current && world.tick < mind.retargetTick) return current;
  mind.retargetTick = world.tick + ticksFromSecs(brain.attack.targetReevaluationRate);
  const { style, targetingMode, rampageRetargetChance } = brain.personality;
  if (style === "rampaging") {
    return current && roll(mind) >= rampageRetargetChance ? current : atRandom(world, npc, current);
  }
  if (targetingMode === "random") return current ?? atRandom(world, npc, undefined);
  const best = bestFoe(world, npc, brain, undefined);
  if (targetingMode !== "threat" || !best) return best;
  const second = roll(mind) < brain.threat.aggressionVarietyChance && bestFoe(world, npc, brain, best);
  const pick = second && scoreOf(world, npc, brain, second) > 0 ? second : best;
  if (!current) return pick;
  const lead = scoreOf(world, npc, brain, pick) - scoreOf(world, npc, brain, current);
  return lead > 0 && lead >= brain.attack.aggressionSwitchThreshold ? pick : current;
}

/** Any foe but the one that it is tired of, unless that is the only one. */
function atRandom(world: World, npc: Npc, tiredOf: Target | undefined): Target | undefined {
  const { threats } = npc.mind;
  const choices = threats.length - (tiredOf ? 1 : 0);
  if (choices === 0) return tiredOf;
  const drawn = threats[Math.floor(roll(npc.mind) * choices)] as Threat;
  return findStanding(world, npc, (drawn.id === tiredOf?.id ? (threats[choices] as Threat) : drawn).id);
}

/** The highest score, and among equals the nearest. */
function bestFoe(world: World, npc: Npc, brain: Brain, except: Target | undefined): Target | undefined {
  let best: Target | undefined;
  let most = 0;
  for (const threat of npc.mind.threats) {
    const foe = findStanding(world, npc, threat.id);
    if (!foe || foe === except) continue;
    const score = scoreOf(world, npc, brain, foe);
    if (best && (score < most || (score === most && distance(npc, foe) >= distance(npc, best)))) continue;
    best = foe;
    most = score;
  }
  return best;
}

function scoreOf(world: World, npc: Npc, brain: Brain, foe: Target): number {
  const mode = brain.personality.targetingMode;
  if (mode === "weakest") return -healthShare(world, foe);
  const threat = findThreat(npc.mind, foe.id);
  return mode === "nearest" || !threat ? 0 : threatScore(world, threat, foe, brain);
}
