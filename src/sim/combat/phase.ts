import { type Enemy, type EnemyPhase, NO_ATTACK } from "../enemy.ts";
import { emit } from "../events.ts";
import { NOBODY } from "../ids.ts";
import type { World } from "../world.ts";

export function enterPhase(world: World, enemy: Enemy, phase: EnemyPhase, ticks: number): void {
  enemy.phase = phase;
  enemy.phaseStartedTick = world.tick;
  enemy.phaseEndsTick = world.tick + ticks;
  const event = emit(world.events, "enemyPhase");
  event.enemy = enemy.id;
  event.phase = phase;
}

export function endAttack(enemy: Enemy): void {
  enemy.attack = NO_ATTACK;
  enemy.blow.locked = false;
  enemy.blow.target = NOBODY;
  enemy.blow.chainLeft = 0;
  enemy.blow.chainTelegraph = false;
  enemy.blow.chainLocked = false;
}
