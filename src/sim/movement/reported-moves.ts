// A client moves its own body and reports where it is. The host checks each report, and never simulates it.

import { applyDoors } from "../core/area.ts";
import { playerById } from "../core/entities.ts";
import type { Player } from "../core/entity.ts";
import type { Inputs, Move } from "../core/inputs.ts";
import { rehash } from "../core/spatial-hash.ts";
import { canMove } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { type Body, isInWall, isStraightWalk } from "../map/mover.ts";
import type { Terrain } from "../map/terrain.ts";
import { copyPoint, directionTo, FRACTION, measure, newGap, type Point, point } from "../math/vector.ts";
import { creditKnockback } from "./knockback.ts";
import { measureLongestMove } from "./move-budget.ts";
import { displaceFromDoor, hasUnheardDoor, openUnheardDoors } from "./shut-doors.ts";
import { overrule } from "./teleport.ts";

/** Reports join points on a curve, so the line between two may cut a corner that the body went round. */
const THREAD_RADIUS = 0.09;

const thread: Body = { x: FRACTION, y: FRACTION, radius: THREAD_RADIUS };
const arrival: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const corner = point();
const stride = newGap();
const longest = newGap();

/**
 * Returns the player if the move is accepted, and writes into `from` where their body was. One that is refused
 * raises their epoch, which snaps them back.
 */
export function applyMove(world: World, move: Move, inputs: Inputs, from: Point): Player | undefined {
  const player = playerById(world, move.player);
  if (player?.client.presence !== "present" || player.phase === "dead") return undefined;
  const { client } = player;
  if (move.epoch !== client.epoch) return undefined;
  // Copied field by field, so that the functions of vector.ts never meet a move's shape. That file says why.
  arrival.x = move.x;
  arrival.y = move.y;
  arrival.radius = player.radius;
  const isLenient = hasUnheardDoor(world, player);
  if (isLenient) openUnheardDoors(world, player);
  const isPaid = spendOnMove(world, player, client.displaced ? client.reported : player, arrival, inputs);
  if (isLenient) applyDoors(player.area);
  if (!isPaid) {
    overrule(player);
    return undefined;
  }
  creditKnockback(player, arrival);
  if (player.phase === "idle" || player.phase === "downed") directionTo(player.facing, player, arrival);
  copyPoint(from, player);
  copyPoint(player, arrival);
  client.displaced = false;
  if (isLenient) displaceFromDoor(world, player);
  else rehash(world.spatialHash, player);
  return player;
}

function spendOnMove(world: World, player: Player, from: Point, move: Body, inputs: Inputs): boolean {
  const { client } = player;
  const { terrain } = player.area;
  if (!canMove(world, player) && client.owedKnockback.dueTick === 0) return false;

  measureLongestMove(longest, world, player, inputs);
  const limit = longest.length;
  measure(stride, from, move);
  let { length } = stride;
  if (!(length <= limit) || isInWall(terrain, move)) return false;
  if (!isPassable(terrain, from, move)) {
    length = Math.abs(move.x - from.x) + Math.abs(move.y - from.y);
    if (length > limit || !isRoundCorner(terrain, from, move)) return false;
  }
  client.moveBudget -= length;
  client.movedThisTick += length;
  return true;
}

function isPassable(terrain: Terrain, from: Point, to: Point): boolean {
  copyPoint(thread, from);
  return isStraightWalk(terrain, thread, to);
}

/** A client that reports seldom can round a whole corner between two reports. */
function isRoundCorner(terrain: Terrain, from: Point, to: Point): boolean {
  for (let side = 0; side < 2; side++) {
    corner.x = side === 0 ? from.x : to.x;
    corner.y = side === 0 ? to.y : from.y;
    if (isPassable(terrain, from, corner) && isPassable(terrain, corner, to)) return true;
  }
  return false;
}
