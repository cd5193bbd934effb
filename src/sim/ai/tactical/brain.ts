// The tactical brain. A body walks and turns on every tick; it thinks only on its own AI ticks:
//
//   active    sweep, leash, boss script, tree, state machine
//   nearby    leash and state machine. It fights whoever hits it
//   far       it breaks off any fight, and only moves
//   dormant   it goes back to its post, and stands there

import { hasShotFrom } from "../../combat/hit.ts";
import { NO_BRANCH } from "../../core/blackboard.ts";
import { abilityOf, isCasting } from "../../core/caster.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { entityById, findStanding } from "../../core/entities.ts";
import { brainOf, isFollower, isTactical, type Npc, type TacticalNpc } from "../../core/entity.ts";
import { NOBODY } from "../../core/ids.ts";
import { canAct } from "../../core/status.ts";
import type { World } from "../../core/world.ts";
import { TICK_SECS } from "../../math/time.ts";
import { copyPoint, EDGE, type Point, point } from "../../math/vector.ts";
import { intervalOf, tierOf } from "../lod.ts";
import { setMode } from "../mode.ts";
import { obey, stepAtRest } from "./at-rest.ts";
import { joinRing } from "./attack-slots.ts";
import { advanceBossPhase, runMechanics, windClocks } from "./boss.ts";
import { leaveFight } from "./disengage.ts";
import { updateEngagement } from "./engagement.ts";
import { fight, watchCast } from "./fight.ts";
import { keepUp, trackMaster } from "./follower.ts";
import { mend } from "./healer.ts";
import { closeIn, followField, trackQuarry } from "./hunter.ts";
import { markCornered } from "./manoeuvres.ts";
import { followRoute } from "./path-following.ts";
import { stopWalking } from "./route.ts";
import { openSearches, queueIfWaiting, serveSearches } from "./search-queue.ts";
import { currentTarget } from "./targeting.ts";
import { decayThreats } from "./threat.ts";
import { runTree } from "./tree.ts";

/** The AI pre-pass: one look at every blackboard, so that no brain needs to look at all the others. */
export function prepareTacticalBrains(world: World): void {
  openSearches(world);
  world.attackRings.count = 0;
  const { awakeEnemies } = world;
  for (let i = 0; i < awakeEnemies.length; i++) register(world, awakeEnemies[i] as Npc);
  for (const follower of world.followers) register(world, follower);
  serveSearches(world);
}

function register(world: World, npc: Npc): void {
  if (!isTactical(npc) || npc.hp === 0 || !npc.area.open) return;
  joinRing(world, npc);
  queueIfWaiting(world, npc);
}

export function stepTacticalBrain(world: World, npc: TacticalNpc): void {
  const { blackboard } = npc;
  if (npc.phase === "dead") {
    if (npc.ai.mode !== "dead") leaveFight(world, npc);
    setMode(world, npc, "dead", NOBODY);
    return;
  }
  if (npc.ai.dummy) return;
  const brain = brainOf(npc);
  if (blackboard.order || npc.ai.mode === "moveTo") obey(world, npc, brain);
  const isHunting = npc.type.hunts && npc.phase === "idle" && npc.ai.mode !== "moveTo";
  const quarry = isHunting ? trackQuarry(world, npc, brain) : undefined;
  // Its index staggers it, so that a crowd's thinking is spread evenly over the ticks.
  if ((world.tick + npc.index) % brain.ticksPerAiTick === 0 && isDue(world, npc, brain))
    think(world, npc, brain);
  if (isCasting(npc)) {
    const aimedAt = entityById(world, npc.cast.target);
    if (aimedAt?.area === npc.area) copyPoint(npc.cast.seenAt, aimedAt);
    // What is thrown lands where it was aimed, so the thrower can go on backing away.
    if (blackboard.decision === "backAway" && abilityOf(npc).shape === "thrownPoint") {
      followRoute(world, npc, brain);
      keepLine(world, npc, npc.cast.to);
    }
  } else if (npc.phase === "idle") {
    if (quarry && followField(npc, quarry)) return;
    followRoute(world, npc, brain);
    const backing =
      npc.ai.mode === "retreat" || (npc.ai.mode === "aggro" && blackboard.decision === "backAway");
    const target = backing && currentTarget(world, npc);
    if (target) keepLine(world, npc, target);
    turn(world, npc, brain);
  }
}

/** Two steps, so that sliding along a wall does not take it out of line either. */
const LOOK_AHEAD_SECS = 2 * TICK_SECS;
const ahead = point();

/** Stops an NPC that is backing away, before its next step puts a wall between it and what it aims at. */
function keepLine(world: World, npc: TacticalNpc, aim: Point): void {
  ahead.x = npc.x + npc.velocity.x * LOOK_AHEAD_SECS;
  ahead.y = npc.y + npc.velocity.y * LOOK_AHEAD_SECS;
  if (hasShotFrom(world, npc, ahead, aim)) return;
  npc.velocity.x = 0;
  npc.velocity.y = 0;
  stopWalking(npc);
  markCornered(world, npc);
}

/** A change of tier is noticed on any AI tick, so that nothing sleeps through a player's arrival. */
function isDue(world: World, npc: TacticalNpc, { lod, ticksPerAiTick }: Brain): boolean {
  const { blackboard } = npc;
  const was = blackboard.tier;
  blackboard.tier = tierOf(world, npc, lod);
  if (blackboard.alert || blackboard.tier !== was) return true;
  return (world.tick + npc.index) % (ticksPerAiTick * intervalOf(world, lod, blackboard.tier)) === 0;
}

function think(world: World, npc: TacticalNpc, before: Brain): void {
  const { blackboard } = npc;
  blackboard.thoughtTick = world.tick;
  decayThreats(world, npc, before);
  // A master who has taken a portal in this tick is elsewhere until the follower is brought after them.
  if (npc.ai.mode === "moveTo" || (isFollower(npc) && entityById(world, npc.ai.master)?.area !== npc.area))
    return;
  if (isFollower(npc)) trackMaster(world, npc, before);
  if (npc.phase === "idle") {
    blackboard.alert = false;
    updateEngagement(world, npc, before);
  }
  if (before.boss && blackboard.tier === "active" && npc.ai.target !== NOBODY) {
    advanceBossPhase(world, npc, before.boss);
    windClocks(world, npc, before.boss);
  }
  const brain = brainOf(npc);
  if (npc.phase !== "idle") {
    const target = currentTarget(world, npc);
    if (target) watchCast(world, npc, brain, target);
    return;
  }
  if (!canAct(world, npc)) return;
  npc.ai.spacing = 0;
  if (blackboard.tier !== "active") blackboard.tree.running = NO_BRANCH;
  else if (runScripts(world, npc, brain)) return;

  const target = currentTarget(world, npc);
  if (target && npc.type.hunts && closeIn(world, npc, brain, target)) return;
  if (target) fight(world, npc, brain, target);
  else if (mayMend(npc) && mend(world, npc, brain, undefined)) return;
  else if (isFollower(npc)) keepUp(world, npc, brain);
  else stepAtRest(world, npc, brain);
}

/** True if the boss's script or the tree has taken up this update. */
function runScripts(world: World, npc: TacticalNpc, { boss, tree }: Brain): boolean {
  const target = boss && currentTarget(world, npc);
  if (boss && target && runMechanics(world, npc, boss, target)) return true;
  return (tree !== undefined && runTree(world, npc, tree) === "running") || npc.phase !== "idle";
}

function mayMend({ blackboard, ai: { mode } }: TacticalNpc): boolean {
  return mode !== "return" && (blackboard.tier === "active" || blackboard.tier === "nearby");
}

/** Toward its target, or the way that it walks. */
function turn(world: World, npc: TacticalNpc, { turnShare }: Brain): void {
  const target: Point | undefined =
    npc.ai.mode === "flee" ? undefined : findStanding(world, npc, npc.ai.target);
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
