// How far a client may report having moved. Its budget earns its speed, and banks a little for reports that arrive in
// a bunch. A dash, a lunge and a knockback are paid in on top.
//
// A client hears of a change of speed a round trip late. So when it is slowed, the host lends it the difference for
// as long as the bank lasts. What it earns and does not use pays the loan off, and the loan has a limit. So a client
// that ignores each slow gains only once.

import { isCharging } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { findAbility, hasAbilities, SWING } from "../core/definitions/class.ts";
import type { Player } from "../core/entity.ts";
import type { Inputs } from "../core/inputs.ts";
import { moveSpeedOf } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { TICK_MS, TICK_SECS } from "../math/time.ts";

/** A share of walking speed, even in a crawl. It covers the rounding of positions, and clocks that drift. */
const SPEED_TOLERANCE = 0.02;
/** However slow a player is made, their bank keeps this share of their class's speed, for the rounding of a dash. */
const LEAST_BANK = 0.2;
/** The most that is lent, in banks at the higher speed. */
const LOAN_LIMIT = 2;
/** How many dashes and lunges a bunch of moves can hold. */
const MOST_IN_A_BUNCH = 4;

/** The highest speed that the client may still believe that it has. */
export function allowedSpeed(world: World, player: Player): number {
  const { formerSpeed, formerSpeedEndsTick } = player.client;
  const speed = moveSpeedOf(world, player);
  return world.tick < formerSpeedEndsTick ? Math.max(formerSpeed, speed) : speed;
}

/** The most walking that a player can save up, to be spent when packets arrive in a bunch. */
export function fullBudget(world: World, player: Player): number {
  const { rules, tick } = world;
  // A client whose player has just been downed does not know it yet, so the bank shrinks only once it must.
  const downedTicks = rules.ticks.bleedOut - (player.client.bleedOutEndsTick - tick);
  const crawling = player.phase === "downed" && downedTicks > rules.ticks.moveBank;
  const walking = Math.max(allowedSpeed(world, player), player.client.class.moveSpeed * LEAST_BANK);
  return ((crawling ? rules.movement.downedCrawlSpeed : walking) * rules.movement.moveBankMs) / 1000;
}

/** Refills by the clock rather than by the tick: clients walk on while a stalled host drops ticks. */
export function refillBudget(world: World, player: Player, inputs: Inputs): void {
  const { client } = player;
  const walking = moveSpeedOf(world, player);
  if (walking !== client.lastSpeed) lend(world, player);
  client.lastSpeed = walking;
  client.movedThisTick = 0;
  const speed = player.phase === "downed" ? world.rules.movement.downedCrawlSpeed : walking;
  const allowed = speed + Math.max(walking, client.class.moveSpeed) * SPEED_TOLERANCE;
  // The world's time waits for a clock that has stepped back, and clients do not.
  const elapsedMs = inputs.nowMs < world.nowMs ? TICK_MS : inputs.nowMs - world.nowMs;
  const earned = client.moveBudget + (allowed * elapsedMs) / 1000;
  // What is paid in on top of the bank stays until its moves have had time to arrive.
  const isHearing = world.tick < client.formerSpeedEndsTick;
  const extra =
    unreportedTravel(world, player) +
    (client.owedKnockback.dueTick > 0 ? client.owedKnockback.distance : 0) +
    (isHearing ? client.borrowed : 0);
  client.moveBudget = Math.min(earned, fullBudget(world, player) + extra);
  if (client.borrowed > 0 && !isHearing)
    client.borrowed = Math.max(0, client.borrowed - (earned - client.moveBudget));
}

function lend(world: World, player: Player): void {
  const { client } = player;
  const bankSecs = world.rules.movement.moveBankMs / 1000;
  const isOpen = client.borrowed > 0 || world.tick < client.formerSpeedEndsTick;
  const speed = moveSpeedOf(world, player);
  client.formerSpeed = Math.max(client.lastSpeed, speed, isOpen ? client.formerSpeed : 0);
  client.formerSpeedEndsTick = world.tick + world.rules.ticks.moveBank;
  const change = Math.abs(speed - client.lastSpeed) * bankSecs;
  // A dash is paid less the walking that it replaces, which is too little if the client made it at its lower speed.
  const wanted = speed < client.lastSpeed ? change : Math.min(change, longestTravel(player));
  const loan = Math.min(wanted, LOAN_LIMIT * client.formerSpeed * bankSecs - client.borrowed);
  client.borrowed += loan;
  client.moveBudget += loan;
}

/** Lets the client report the moves of a dash, a lunge or a step whose cast it has begun. */
export function payForTravel(world: World, player: Player, ability: Ability): void {
  const { client } = player;
  const dueTick = world.tick + ability.telegraphTicks + ability.activeTicks + world.rules.ticks.moveBank;
  client.moveBudget += surplusOf(world, player, ability);
  client.dashMovesDueTick = Math.max(client.dashMovesDueTick, dueTick);
}

/** What an ability adds to the budget, which already earns the walking that it replaces. */
export function surplusOf(world: World, player: Player, { travel, activeTicks }: Ability): number {
  return Math.max(0, travel - moveSpeedOf(world, player) * activeTicks * TICK_SECS);
}

/** Writes the furthest that the next of this tick's moves may go. */
export function measureLongestMove(
  out: { length: number },
  world: World,
  player: Player,
  inputs: Inputs,
): void {
  const { moveBudget, owedKnockback } = player.client;
  // The bank is for many small moves that arrive together. One is never much longer than a dash or a knockback.
  const thrown = owedKnockback.dueTick > 0 ? owedKnockback.distance : 0;
  const longest = Math.max(longestTravel(player), allowedSpeed(world, player) / 2, thrown) + 0.25;
  out.length = Math.min(moveBudget + advanceFor(world, player, inputs), longest);
}

/**
 * Moves are applied before commands, so a bunch may hold those of a dash that is yet to be paid in. If the dash is
 * then refused, the budget stays in debt.
 */
function advanceFor(world: World, player: Player, { commands }: Inputs): number {
  const { client } = player;
  const most = hasAbilities(client.class.id, client.granted) ? MOST_IN_A_BUNCH : 1;
  let advance = 0;
  let count = 0;
  for (const { player: sender, type, ability: id = type === "strike" ? SWING : type } of commands) {
    if (sender !== player.id || count === most) continue;
    const ability = type === "loose" && isCharging(player) ? player.ability : findAbility(client.loadout, id);
    if (!ability?.travel) continue;
    advance += surplusOf(world, player, ability);
    count++;
  }
  return advance;
}

/** How much of a dash or a lunge may be yet to be reported. A class's next may begin before that of its last is. */
export function unreportedTravel({ tick }: World, player: Player): number {
  const { dashMovesDueTick, granted, class: playerClass } = player.client;
  if (tick > dashMovesDueTick) return 0;
  return longestTravel(player) * (hasAbilities(playerClass.id, granted) ? 2 : 1);
}

function longestTravel({ client }: Player): number {
  let longest = 0;
  for (const { travel } of client.loadout) longest = Math.max(longest, travel);
  return longest;
}
