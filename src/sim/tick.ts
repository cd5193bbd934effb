// The order of the rules. This file, with actions.ts and commands.ts, is all that wires the systems together.
// A module's step does nothing in a world that lacks the module.

import { runActions } from "./actions.ts";
import { advanceAi } from "./ai/advance.ts";
import { dismissStraySummons, spawnSummons } from "./ai/summons.ts";
import { advanceCombat } from "./combat/advance.ts";
import { announcePlayerStates } from "./combat/announce.ts";
import { removeCorpses } from "./combat/death.ts";
import { noticeWipe } from "./combat/downed.ts";
import { expireEffects, queuePulses } from "./combat/effects.ts";
import { landNextCast } from "./combat/player-casts.ts";
import { flyProjectiles, prepareFlight } from "./combat/projectiles.ts";
import { type Command, runCommand, type TickInputs } from "./commands.ts";
import type { Player } from "./core/entity.ts";
import { clearEvents } from "./core/events.ts";
import type { Inputs } from "./core/inputs.ts";
import type { World } from "./core/world.ts";
import { type Point, point } from "./math/vector.ts";
import { learnRecipes } from "./modules/crafting/craft.ts";
import { tendPets } from "./modules/pets/bodies.ts";
import { advanceTide, emptyClosedLands, spawnGuards, tearDownLands } from "./modules/tide/lifecycle.ts";
import { enforceKnockback, startSlides } from "./movement/knockback.ts";
import { refillBudget } from "./movement/move-budget.ts";
import { applyMove } from "./movement/reported-moves.ts";
import { enforceDoors } from "./movement/shut-doors.ts";
import { collectPickups } from "./objects/pickups.ts";
import { enterPortal } from "./objects/portals.ts";
import { wakeAndSleep } from "./objects/sleep.ts";
import { crossZones } from "./objects/zones.ts";
import { deferEvents, runHandlers } from "./script/handlers.ts";

/** Runs one tick, and leaves what happened in `world.events`. */
export function tick(world: World, inputs: TickInputs): void {
  world.tick++;
  clearEvents(world.events);

  prepareFlight(world);
  checkMoves(world, inputs);
  // A clock that steps back must not take the world back with it.
  if (inputs.nowMs > world.nowMs) world.nowMs = inputs.nowMs;
  openAndCloseAreas(world);
  wakeAndSleep(world);
  advanceCombat(world);
  advanceAi(world);
  flyProjectiles(world);
  for (const player of world.players) touchObjects(world, player, player);
  resolve(world, inputs.commands);
  runScripts(world, inputs.commands);
}

const stepStart = point();

function checkMoves(world: World, inputs: TickInputs): void {
  for (const player of world.players) refillBudget(world, player, inputs);
  for (const move of inputs.moves) {
    const player = applyMove(world, move, inputs, stepStart);
    if (!player) continue;
    touchObjects(world, player, stepStart);
    // At once, so that the player's later moves, which were made on the near side, are void.
    if (enterPortal(world, player, stepStart)) runActions(world);
  }
  for (const player of world.players) {
    enforceKnockback(world, player);
    enforceDoors(world, player);
  }
}

/** Each move is followed from end to end. Then every tick catches those who were put down, or came to have room. */
function touchObjects(world: World, player: Player, from: Point): void {
  crossZones(world, player, from);
  collectPickups(world, player, from);
}

export function openAndCloseAreas(world: World): void {
  if (advanceTide(world)) afterTideTurns(world);
}

function afterTideTurns(world: World): void {
  learnRecipes(world);
  runActions(world);
}

/** What the steps before have set in motion takes effect here, in one order. */
function resolve(world: World, commands: readonly Command[]): void {
  emptyClosedLands(world);
  if (runActions(world)) announcePlayerStates(world);
  if (queuePulses(world)) {
    runActions(world);
    expireEffects(world);
  }
  // A cast that lands now arrived before any of this tick's commands, so it goes first.
  while (landNextCast(world)) runActions(world);
  for (const command of commands) {
    runCommand(world, command);
    runActions(world);
  }
  followThrough(world);
}

function followThrough(world: World): void {
  announcePlayerStates(world);
  noticeWipe(world);
  startSlides(world);
  despawnAndSpawn(world);
}

/** Each handler's actions are applied before the next one runs. Listeners hear what those cause in the next tick. */
export function runScripts(world: World, commands: Inputs["commands"]): void {
  if (!world.script) return;
  const heard = world.events.count;
  if (runHandlers(world, world.script, commands, runActions)) followThrough(world);
  deferEvents(world, world.script, heard);
}

/** NPCs come and go only here and by scripts, so no step sees a list change under it. */
export function despawnAndSpawn(world: World): void {
  tendPets(world);
  if (tearDownLands(world)) afterTideTurns(world);
  dismissStraySummons(world);
  removeCorpses(world);
  spawnSummons(world);
  spawnGuards(world);
}
