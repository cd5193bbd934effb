//   idle ─► telegraph ─► active ─► recovery ─► idle          any ─► stagger ─► idle          any ─► dead
//                          └─► active, for each chained lunge

import { isRevivable } from "../abilities/actions.ts";
import { dismissSummons } from "../abilities/summons.ts";
import type { Enemy } from "../enemy.ts";
import { attackOf, type World } from "../world.ts";
import { aimBlow, aimChain, carryBlow, fireBlow, takeChainAim } from "./blows.ts";
import { endAttack, enterPhase } from "./phase.ts";
import { beginStagger } from "./stagger.ts";

export function advanceEnemyPhase(world: World, enemy: Enemy): void {
  const due = world.tick >= enemy.phaseEndsTick;
  if (enemy.phase === "telegraph") {
    aimBlow(world, enemy, attackOf(world, enemy));
    if (due) fire(world, enemy);
  } else if (enemy.phase === "active") {
    const attack = attackOf(world, enemy);
    aimChain(world, enemy, attack);
    if (due) finishBlow(world, enemy);
    else carryBlow(world, enemy, attack);
  } else if (due && (enemy.phase === "recovery" || enemy.phase === "stagger")) {
    rest(world, enemy);
  }
}

function fire(world: World, enemy: Enemy): void {
  const attack = attackOf(world, enemy);
  enterPhase(world, enemy, "active", attack.activeTicks);
  fireBlow(world, enemy, attack);
  aimChain(world, enemy, attack);
}

function finishBlow(world: World, enemy: Enemy): void {
  const { recoveryTicks } = attackOf(world, enemy);
  if (enemy.blow.chainLeft > 0) {
    takeChainAim(enemy);
    fire(world, enemy);
  } else if (enemy.staggerQueued) {
    beginStagger(world, enemy, recoveryTicks);
  } else {
    enterPhase(world, enemy, "recovery", recoveryTicks);
  }
}

function rest(world: World, enemy: Enemy): void {
  endAttack(enemy);
  enterPhase(world, enemy, "idle", 0);
}

/** The body lies in view until its phase ends. */
export function kill(world: World, enemy: Enemy): void {
  halt(enemy);
  const { deathLinger, corpse } = world.rules.ticks;
  enterPhase(world, enemy, "dead", deathLinger);
  if (!enemy.mind) return;
  if (isRevivable(enemy)) enemy.phaseEndsTick = world.tick + corpse;
  dismissSummons(world, enemy);
}

/** Its land has closed: whatever it had begun comes to nothing. */
export function freeze(world: World, enemy: Enemy): void {
  halt(enemy);
  if (enemy.phase !== "idle" && enemy.phase !== "dead") enterPhase(world, enemy, "idle", 0);
}

function halt(enemy: Enemy): void {
  endAttack(enemy);
  enemy.staggerQueued = false;
  enemy.knockback.ticksLeft = 0;
}
