// The host's side of a player's verbs: it stamps them on arrival, and resolves swings when they are due.

import { enforcedHold } from "../abilities/effects.ts";
import type { Aim } from "../inputs.ts";
import { harvest } from "../items/harvest.ts";
import { copyPoint, normalise } from "../math/vector.ts";
import { dashSurplus } from "../movement/owner-moves.ts";
import { forgiveShove } from "../movement/shove.ts";
import { NO_NODE, type Player } from "../player.ts";
import type { World } from "../world.ts";
import { landSwing } from "./hits.ts";
import { release } from "./revive.ts";
import { cancelSwing, startDash, startSwing } from "./verbs.ts";

export function strike(world: World, player: Player, id: number, aim: Aim, node: number): void {
  const { verbs, ticks } = world.rules;
  const { swing } = player;
  const kind = node === NO_NODE ? "combat" : "harvest";
  if (enforcedHold(world, player) === "stunned") return;
  if (id <= swing.id || !startSwing(player, world.tick, verbs, kind, ticks.commandSlack)) return;
  swing.id = id;
  swing.resolveTick = world.tick + verbs[kind].windup + verbs[kind].active;
  swing.order = ++world.swingCount;
  swing.node = node;
  normalise(swing.aim, aim);
  copyPoint(player.facing, swing.aim);
}

/** A revoke that comes after its swing has landed changes nothing. */
export function revoke(player: Player, id: number): void {
  if (id !== player.swing.id || player.swing.resolveTick === 0) return;
  player.swing.resolveTick = 0;
  cancelSwing(player);
}

export function dash(world: World, player: Player, aim: Aim): void {
  const { verbs, ticks } = world.rules;
  if (enforcedHold(world, player) || !startDash(player, world.tick, verbs, ticks.commandSlack)) return;
  player.swing.resolveTick = 0;
  player.invulnerableUntilTick = world.tick + verbs.dash;
  player.moveBudget += dashSurplus(world.rules);
  normalise(player.facing, aim);
  forgiveShove(player);
  release(world, player, "reviverDashed");
}

/** Resolves the swings that are due, in the order in which they arrived. */
export function resolveSwings(world: World): void {
  for (let player = nextDue(world); player; player = nextDue(world)) {
    player.swing.resolveTick = 0;
    if (player.swing.node === NO_NODE) landSwing(world, player);
    else harvest(world, player, player.swing.node);
  }
}

function nextDue(world: World): Player | undefined {
  let first: Player | undefined;
  for (const player of world.players) {
    if (player.swing.resolveTick !== world.tick) continue;
    if (!first || player.swing.order < first.swing.order) first = player;
  }
  return first;
}
