// The tactical brain. A body walks and turns on every tick; it thinks only on its own AI ticks:
//
//   active    sweep, leash, boss script, tree, state machine
//   nearby    leash and state machine. It fights whoever hits it
//   far       it breaks off any fight, and only moves
//   dormant   it goes back to its post, and stands there

import type { Brain } from "../../../content/tactical/brain.ts";
import { bodyById, findStanding, isPet } from "../../abilities/sides.ts";
import { type Enemy, isAttacking } from "../../enemy.ts";
import { NOBODY } from "../../ids.ts";
import { copyPoint, EDGE, type Point } from "../../math/vector.ts";
import { isInPlay, type World } from "../../world.ts";
import { setMode } from "../senses.ts";
import { advancePhase, runMechanics, windClocks } from "./boss.ts";
import { spellAt } from "./casting.ts";
import { intervalOf, tierOf } from "./detail.ts";
import { leaveFight, updateEngagement } from "./engagement.ts";
import { fight, watchCast } from "./fight.ts";
import { mend } from "./healer.ts";
import { brainOf, isTactical, NO_NODE, type Npc } from "./mind.ts";
import { keepUp, trackOwner } from "./pet.ts";
import { obey, rest } from "./rounds.ts";
import { openSearches, queueIfWaiting, serveSearches } from "./route.ts";
import { joinSiege, openSieges } from "./slots.ts";
import { currentTarget } from "./targeting.ts";
import { decayThreats } from "./threat.ts";
import { runTree } from "./tree.ts";
import { followRoute } from "./walking.ts";

/** One pass over the minds, so that no brain needs to look at all the others. */
export function muster(world: World): void {
  openSearches(world);
  openSieges();
  for (const enemy of world.enemies) report(world, enemy);
  for (const pet of world.pets) report(world, pet);
  serveSearches(world);
}

function report(world: World, enemy: Enemy): void {
  if (!isTactical(enemy) || enemy.hp === 0 || !isInPlay(world, enemy.dock)) return;
  joinSiege(world, enemy);
  queueIfWaiting(world, enemy);
}

export function stepNpc(world: World, npc: Npc): void {
  const { mind } = npc;
  if (npc.phase === "dead") {
    if (npc.mode !== "dead") leaveFight(world, npc);
    setMode(world, npc, "dead", NOBODY);
    return;
  }
  if (npc.dummy) return;
  const brain = brainOf(world, npc);
  if (mind.order || npc.mode === "moveTo") obey(world, npc, brain);
  // Its index staggers it, so that a crowd's thinking is spread evenly over the ticks.
  if ((world.tick + npc.index) % brain.ticksPerAiTick === 0 && isDue(world, npc, brain))
    think(world, npc, brain);
  if (isAttacking(npc)) {
    const aimedAt = bodyById(world, npc.blow.target);
    if (aimedAt?.dock === npc.dock) copyPoint(npc.look, aimedAt);
    // What is thrown lands where it was aimed, so the thrower can go on backing away.
    if (mind.move === "backAway" && spellAt(world, npc, npc.attack).shape === "thrownPoint") {
      followRoute(world, npc, brain);
    }
  } else if (npc.phase === "idle") {
    followRoute(world, npc, brain);
    turn(world, npc, brain);
  }
}

/** A change of tier is noticed on any AI tick, so that nothing sleeps through a player's arrival. */
function isDue(world: World, npc: Npc, { lod, ticksPerAiTick }: Brain): boolean {
  const { mind } = npc;
  const was = mind.tier;
  mind.tier = tierOf(world, npc, lod);
  if (mind.alert || mind.tier !== was) return true;
  return (world.tick + npc.index) % (ticksPerAiTick * intervalOf(lod, mind.tier)) === 0;
}

function think(world: World, npc: Npc, before: Brain): void {
  const { mind } = npc;
  mind.thoughtTick = world.tick;
  decayThreats(world, npc, before);
  // An owner who has crossed in this tick is elsewhere until the drain brings the pet after them.
  if (npc.mode === "moveTo" || (isPet(npc) && bodyById(world, npc.owner)?.dock !== npc.dock)) return;
  if (isPet(npc)) trackOwner(world, npc, before);
  if (npc.phase === "idle") {
    mind.alert = false;
    updateEngagement(world, npc, before);
  }
  if (before.boss && mind.tier === "active" && npc.target !== NOBODY) {
    advancePhase(world, npc, before.boss);
    windClocks(world, npc, before.boss);
  }
  const brain = brainOf(world, npc);
  if (npc.phase !== "idle") {
    const target = currentTarget(world, npc);
    if (target) watchCast(world, npc, brain, target);
    return;
  }
  if (mind.tier !== "active") mind.tree.running = NO_NODE;
  else if (runScripts(world, npc, brain)) return;

  const target = currentTarget(world, npc);
  if (target) fight(world, npc, brain, target);
  else if (mayMend(npc) && mend(world, npc, brain, undefined)) return;
  else if (isPet(npc)) keepUp(world, npc, brain);
  else rest(world, npc, brain);
}

/** True if the boss's script or the tree has taken up this update. */
function runScripts(world: World, npc: Npc, { boss, tree }: Brain): boolean {
  const target = boss && currentTarget(world, npc);
  if (boss && target && runMechanics(world, npc, boss, target)) return true;
  return (tree !== undefined && runTree(world, npc, tree) === "running") || npc.phase !== "idle";
}

function mayMend({ mind, mode }: Npc): boolean {
  return mode !== "return" && (mind.tier === "active" || mind.tier === "nearby");
}

/** Toward its target, or the way that it walks. */
function turn(world: World, npc: Npc, { turnShare }: Brain): void {
  const target: Point | undefined = npc.mode === "flee" ? undefined : findStanding(world, npc, npc.target);
  const { facing, velocity } = npc;
  let x = target ? target.x - npc.x : velocity.x;
  let y = target ? target.y - npc.y : velocity.y;
  const length = Math.sqrt(x * x + y * y);
  if (length < EDGE) return;
  x /= length;
  y /= length;
  // Blending toward the very opposite would never turn, so beyond a right angle it makes for its side.
  if (x * facing.x + y * facing.y < 0) {
    const side = facing.x * y - facing.y * x < 0 ? -1 : 1;
    x = -facing.y * side;
    y = facing.x * side;
  }
  x = facing.x + (x - facing.x) * turnShare;
  y = facing.y + (y - facing.y) * turnShare;
  const blended = Math.sqrt(x * x + y * y);
  facing.x = x / blended;
  facing.y = y / blended;
}
