// A follower, such as a pet, fights as any NPC does. It differs in that its post is its master, and in taking orders.

import { freeze } from "../../combat/death.ts";
import type { Brain } from "../../core/definitions/brain.ts";
import { masterOf } from "../../core/entities.ts";
import { type Entity, isFollower, isTactical, type Npc, type TacticalNpc } from "../../core/entity.ts";
import { emit, type FollowerChange } from "../../core/events.ts";
import { type EntityId, NOBODY } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { circleCast } from "../../map/mover.ts";
import { NEVER, TICK_HZ } from "../../math/time.ts";
import { copyPoint, directionTo, newGap, type Point, point, within } from "../../math/vector.ts";
import { settle, teleport } from "../../movement/teleport.ts";
import { setMode } from "../mode.ts";
import { isStuck } from "../stuck.ts";
import { callOff } from "./disengage.ts";
import { progressOf } from "./path-following.ts";
import { goTo, stopWalking } from "./route.ts";
import { touchThreat } from "./threat.ts";

/** A master this close to a foe would be caught by its attacks on the follower. */
const IN_THE_FRAY = 2.5;
/** How far behind its master a follower appears. */
const HEEL = 0.8;

const short = newGap();

export function orderAttack(world: World, follower: Npc, foe: Entity): void {
  if (!isTactical(follower)) return;
  const { blackboard } = follower;
  touchThreat(world, blackboard, foe.id);
  blackboard.shunned = [];
  blackboard.forced = foe.id;
  blackboard.forcedUntilTick = NEVER;
  blackboard.alert = true;
}

/** Writes the side of the target that is away from the NPC's master. False if it has none, or they are well clear. */
export function bearingClearOfMaster(out: Point, world: World, npc: TacticalNpc, target: Entity): boolean {
  if (!isFollower(npc) || !within(masterOf(world, npc), target, IN_THE_FRAY)) return false;
  copyPoint(out, npc.facing);
  directionTo(out, masterOf(world, npc), target);
  return true;
}

/** Moves its post along with its master, and teleports a follower that has been left far behind. */
export function trackMaster(world: World, follower: TacticalNpc, { follow }: Brain): void {
  const master = masterOf(world, follower);
  const { client } = master;
  if (client.order === "stay") return;
  if (client.order === "attack" && follower.blackboard.forced === NOBODY) client.order = "follow";
  copyPoint(follower.ai.post, master);
  if (!within(follower, master, follow.teleportDistance)) recall(world, follower);
}

/** Out of a fight. It sets off beyond one distance and stops at a shorter, so that it does not dither. */
export function keepUp(world: World, follower: TacticalNpc, brain: Brain): void {
  const { post } = follower.ai;
  const { followDistance, stopDistance, wedgedTimeout } = brain.follow;
  const staying = masterOf(world, follower).client.order === "stay";
  setMode(world, follower, staying ? "stay" : "follow", NOBODY);
  const walking = follower.blackboard.route.result !== "none";
  if (!walking && within(follower, post, staying ? stopDistance : followDistance)) return;
  if (!staying && isStuck(follower, wedgedTimeout * TICK_HZ)) {
    recall(world, follower);
    return;
  }
  short.length = staying ? 0 : stopDistance;
  goTo(world, follower, post, "run", short);
  if (progressOf(world, follower, brain) === "arrived") stopWalking(follower);
}

/** Puts a follower beside its master, wherever it was and whatever it was doing. */
export function recall(world: World, follower: Npc): void {
  freeze(world, follower);
  callOff(world, follower);
  putAtHeel(world, follower);
  announceFollower(world, follower.ai.master, "teleported");
}

export function putAtHeel(world: World, follower: Npc): void {
  const master = masterOf(world, follower);
  const heel = point(master.x - master.facing.x * HEEL, master.y - master.facing.y * HEEL);
  circleCast(master.area.terrain, master, heel);
  teleport(world, follower, master.area, heel);
  settle(world, follower);
}

export function announceFollower(world: World, master: EntityId, change: FollowerChange): void {
  const event = emit(world.events, "petChanged");
  event.player = master;
  event.change = change;
}
