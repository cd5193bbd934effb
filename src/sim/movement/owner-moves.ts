// Owners move their own bodies and report where they are. The host checks each report, and never simulates it.

import type { Rules } from "../../content/rules.ts";
import { enforcedHold } from "../abilities/effects.ts";
import type { TickInputs } from "../inputs.ts";
import { crossIfAtDock } from "../land/crossing.ts";
import type { Terrain } from "../land/terrain.ts";
import { TICK_MS, TICK_SECS } from "../math/time.ts";
import { copyPoint, directionTo, distance, type Point, point } from "../math/vector.ts";
import type { Player } from "../player.ts";
import { playerById, terrainAt, type World } from "../world.ts";
import { type Body, clearRun, isInWall } from "./mover.ts";
import { creditShove, enforceShove, forgiveShove } from "./shove.ts";

/** A share of walking speed, even in a crawl. It covers the rounding of positions, and clocks that drift. */
const SPEED_TOLERANCE = 0.02;
/** Reports join points on a curve, so the line between two may cut a corner that the body went round. */
const THREAD_RADIUS = 0.09;

const thread: Body = { x: 0.5, y: 0.5, radius: THREAD_RADIUS };
const arrival: Body = { x: 0.5, y: 0.5, radius: 0.5 };
const end = point();
const corner = point();

export function applyMoves(world: World, inputs: TickInputs): void {
  for (const player of world.players) refillBudget(world, player, inputs);
  for (const move of inputs.moves) {
    const player = playerById(world, move.player);
    if (player?.presence !== "present" || player.state === "dead" || move.epoch !== player.epoch) continue;
    // Copied field by field, because a move would be a fifth shape for the functions of vector.ts.
    arrival.x = move.x;
    arrival.y = move.y;
    arrival.radius = player.radius;
    if (spendOnMove(world, player, arrival, inputs)) acceptMove(world, player, arrival);
    else player.epoch++;
  }
  for (const player of world.players) enforceShove(world, player);
}

/** The host's word on where a body is. The new epoch voids every move that its owner has in flight. */
export function teleport(player: Player, dock: number, to: Point): void {
  player.dock = dock;
  copyPoint(player, to);
  player.epoch++;
  forgiveShove(player);
}

/** The most walking that a player can save up, to be spent when packets arrive in a bunch. */
export function fullBudget(world: World, player: Player): number {
  const { movement } = world.rules.content;
  // An owner who has just been downed does not know it yet, so the bank shrinks only once they must.
  const downedTicks = world.rules.ticks.bleedOut - (player.bleedOutEndsTick - world.tick);
  const crawling = player.state === "downed" && downedTicks > world.rules.ticks.moveBank;
  return ((crawling ? movement.downedCrawlSpeed : movement.moveSpeed) * movement.moveBankMs) / 1000;
}

/** Refills by the clock rather than by the tick: owners walk on while a stalled host drops ticks. */
function refillBudget(world: World, player: Player, inputs: TickInputs): void {
  const { movement } = world.rules.content;
  const speed = player.state === "downed" ? movement.downedCrawlSpeed : movement.moveSpeed;
  const allowed = speed + movement.moveSpeed * SPEED_TOLERANCE;
  // The world's time waits for a clock that has stepped back, and owners do not.
  const elapsedMs = inputs.nowMs < world.nowMs ? TICK_MS : inputs.nowMs - world.nowMs;
  const earned = (allowed * elapsedMs) / 1000;
  // A dash or a shove is paid in on top of the bank, and stays until its moves have had time to arrive.
  const dashing =
    world.tick <= player.invulnerableUntilTick + world.rules.ticks.moveBank && player.dashReadyTick > 0;
  const extra =
    (dashing ? movement.dashDistance : 0) + (player.shove.dueTick > 0 ? player.shove.distance : 0);
  player.moveBudget = Math.min(player.moveBudget + earned, fullBudget(world, player) + extra);
}

/** What a dash adds to the budget, which already earns the walking that the dash replaces. */
export function dashSurplus({ content: { movement }, verbs }: Rules): number {
  return Math.max(0, movement.dashDistance - movement.moveSpeed * verbs.dash * TICK_SECS);
}

function hasSentDash(player: Player, { commands }: TickInputs): boolean {
  for (const command of commands) if (command.type === "dash" && command.player === player.id) return true;
  return false;
}

function spendOnMove(world: World, player: Player, move: Body, inputs: TickInputs): boolean {
  const { movement } = world.rules.content;
  if (enforcedHold(world, player) && player.shove.dueTick === 0) return false;
  const terrain = terrainAt(world, player.dock);
  // Moves are applied before commands, so a bunch may hold those of a dash that is yet to be paid in. If the
  // drain then refuses the dash, the budget stays in debt.
  const advance = hasSentDash(player, inputs) ? dashSurplus(world.rules) : 0;
  // The bank is for many small moves that arrive together. One is never much longer than a dash or a shove.
  const shoved = player.shove.dueTick > 0 ? player.shove.distance : 0;
  const longest = Math.max(movement.dashDistance, movement.moveSpeed / 2, shoved) + 0.25;
  const limit = Math.min(player.moveBudget + advance, longest);
  let length = distance(player, move);
  if (!(length <= limit) || isInWall(terrain, move)) return false;
  if (!isPassable(terrain, player, move)) {
    length = Math.abs(move.x - player.x) + Math.abs(move.y - player.y);
    if (length > limit || !isRoundCorner(terrain, player, move)) return false;
  }
  player.moveBudget -= length;
  return true;
}

function isPassable(terrain: Terrain, from: Point, to: Point): boolean {
  copyPoint(thread, from);
  copyPoint(end, to);
  return clearRun(terrain, thread, end);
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

function acceptMove(world: World, player: Player, move: Body): void {
  creditShove(world, player, move);
  if (player.state === "idle" || player.state === "downed") directionTo(player.facing, player, move);
  copyPoint(player, move);
  crossIfAtDock(world, player);
}
