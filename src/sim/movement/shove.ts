// A player's body belongs to its owner, so knockback is an event that the owner plays. An owner who has
// not played it after a round trip has it done for them.

import { emit } from "../events.ts";
import { cellUnder, OPEN } from "../land/terrain.ts";
import { copyPoint, type Point, point } from "../math/vector.ts";
import type { Player } from "../player.ts";
import { terrainAt, type World } from "../world.ts";
import { sweep } from "./mover.ts";

const step = point();

export function shove(world: World, player: Player, direction: Point, distance: number, ticks: number): void {
  const event = emit(world.events, "shoved");
  event.player = player.id;
  event.x = direction.x * distance;
  event.y = direction.y * distance;
  event.ticks = ticks;
  copyPoint(player.shove.direction, direction);
  player.shove.distance = distance;
  player.shove.owed = distance;
  player.shove.dueTick = world.tick + ticks + world.rules.ticks.moveBank;
  player.moveBudget += distance;
}

export function creditShove(world: World, player: Player, to: Point): void {
  const { shove } = player;
  if (shove.dueTick === 0) return;
  shove.owed -= Math.max(0, (to.x - player.x) * shove.direction.x + (to.y - player.y) * shove.direction.y);
  // A wall may have stopped an honest body, and from its reports the host cannot tell.
  if (cellUnder(terrainAt(world, player.dock), to) !== OPEN) shove.owed = 0;
}

export function forgiveShove(player: Player): void {
  player.shove.owed = 0;
}

export function enforceShove(world: World, player: Player): void {
  const { shove } = player;
  if (shove.dueTick === 0 || world.tick < shove.dueTick) return;
  shove.dueTick = 0;
  // Reports are too coarse to account for all of it: the first and the last also hold some walking.
  if (shove.owed <= Math.max(shove.distance / 2, 0.6) || player.presence === "absent") return;
  const { x, y } = player;
  step.x = shove.direction.x * shove.owed;
  step.y = shove.direction.y * shove.owed;
  sweep(terrainAt(world, player.dock), player, step);
  if (player.x !== x || player.y !== y) player.epoch++;
}
