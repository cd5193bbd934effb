// A client moves its own body and reports where it is. The host checks each report, and never simulates it.

import { applyDoors } from "../core/area.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { playerById } from "../core/entities.ts";
import type { Player } from "../core/entity.ts";
import type { Inputs, Move } from "../core/inputs.ts";
import { rehash } from "../core/spatial-hash.ts";
import { canMove } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { type Body, isInWall, isStraightWalk } from "../map/mover.ts";
import type { Terrain } from "../map/terrain.ts";
import { TICK_MS, TICK_SECS } from "../math/time.ts";
import { copyPoint, directionTo, FRACTION, measure, newGap, type Point, point } from "../math/vector.ts";
import { creditKnockback } from "./knockback.ts";
import { displaceFromDoor, hasUnheardDoor, openUnheardDoors } from "./shut-doors.ts";
import { overrule } from "./teleport.ts";

/** A share of walking speed, even in a crawl. It covers the rounding of positions, and clocks that drift. */
const SPEED_TOLERANCE = 0.02;
/** Reports join points on a curve, so the line between two may cut a corner that the body went round. */
const THREAD_RADIUS = 0.09;

const thread: Body = { x: FRACTION, y: FRACTION, radius: THREAD_RADIUS };
const arrival: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const corner = point();
const stride = newGap();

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

export function moveSpeedOf({ client, type }: Player): number {
  return client.moveSpeed ?? type.moveSpeed;
}

/** A client that is slowed may keep its former speed until it has had time to hear. */
export function setMoveSpeed(world: World, player: Player, speed: number): void {
  const { client } = player;
  if (speed < moveSpeedOf(player)) {
    client.formerSpeed = allowedSpeed(world, player);
    client.formerSpeedEndsTick = world.tick + world.rules.ticks.moveBank;
  }
  client.moveSpeed = speed;
}

function allowedSpeed({ tick }: World, player: Player): number {
  const { formerSpeed, formerSpeedEndsTick } = player.client;
  return tick < formerSpeedEndsTick ? Math.max(formerSpeed, moveSpeedOf(player)) : moveSpeedOf(player);
}

/** The most walking that a player can save up, to be spent when packets arrive in a bunch. */
export function fullBudget(world: World, player: Player): number {
  const { rules, tick } = world;
  // A client whose player has just been downed does not know it yet, so the bank shrinks only once it must.
  const downedTicks = rules.ticks.bleedOut - (player.client.bleedOutEndsTick - tick);
  const crawling = player.phase === "downed" && downedTicks > rules.ticks.moveBank;
  return (
    ((crawling ? rules.movement.downedCrawlSpeed : allowedSpeed(world, player)) * rules.movement.moveBankMs) /
    1000
  );
}

/** Refills by the clock rather than by the tick: clients walk on while a stalled host drops ticks. */
export function refillBudget(world: World, player: Player, inputs: Inputs): void {
  const { client } = player;
  const walking = allowedSpeed(world, player);
  const speed = player.phase === "downed" ? world.rules.movement.downedCrawlSpeed : walking;
  const allowed = speed + walking * SPEED_TOLERANCE;
  // The world's time waits for a clock that has stepped back, and clients do not.
  const elapsedMs = inputs.nowMs < world.nowMs ? TICK_MS : inputs.nowMs - world.nowMs;
  const earned = (allowed * elapsedMs) / 1000;
  // A dash or a knockback is paid in on top of the bank, and stays until its moves have had time to arrive.
  const extra =
    (world.tick <= client.dashMovesDueTick ? world.rules.dash.travel : 0) +
    (client.owedKnockback.dueTick > 0 ? client.owedKnockback.distance : 0);
  client.moveBudget = Math.min(client.moveBudget + earned, fullBudget(world, player) + extra);
}

/** Lets the client report the moves of a dash that it has begun. */
export function payForDash(world: World, player: Player, dash: Ability): void {
  player.client.moveBudget += dashSurplus(world, player, dash);
  player.client.dashMovesDueTick = world.tick + dash.activeTicks + world.rules.ticks.moveBank;
}

/** What a dash adds to the budget, which already earns the walking that the dash replaces. */
function dashSurplus(world: World, player: Player, dash: Ability): number {
  return Math.max(0, dash.travel - allowedSpeed(world, player) * dash.activeTicks * TICK_SECS);
}

function hasSentDash(player: Player, { commands }: Inputs): boolean {
  for (const command of commands) if (command.type === "dash" && command.player === player.id) return true;
  return false;
}

function spendOnMove(world: World, player: Player, from: Point, move: Body, inputs: Inputs): boolean {
  const { client } = player;
  const { terrain } = player.area;
  const { dash } = world.rules;
  if (!canMove(world, player) && client.owedKnockback.dueTick === 0) return false;
  // Moves are applied before commands, so a bunch may hold those of a dash that is yet to be paid in. If the
  // dash is then refused, the budget stays in debt.
  const advance = hasSentDash(player, inputs) ? dashSurplus(world, player, dash) : 0;
  // The bank is for many small moves that arrive together. One is never much longer than a dash or a knockback.
  const thrown = client.owedKnockback.dueTick > 0 ? client.owedKnockback.distance : 0;
  const longest = Math.max(dash.travel, allowedSpeed(world, player) / 2, thrown) + 0.25;
  const limit = Math.min(client.moveBudget + advance, longest);
  measure(stride, from, move);
  let { length } = stride;
  if (!(length <= limit) || isInWall(terrain, move)) return false;
  if (!isPassable(terrain, from, move)) {
    length = Math.abs(move.x - from.x) + Math.abs(move.y - from.y);
    if (length > limit || !isRoundCorner(terrain, from, move)) return false;
  }
  client.moveBudget -= length;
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
