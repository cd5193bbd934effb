// The only two things that a brain may ask of combat.

import type { Enemy } from "../enemy.ts";
import { attackOf, typeOf, type World } from "../world.ts";
import { aimBlow } from "./blows.ts";
import { enterPhase } from "./phase.ts";

/** Starts an attack at `enemy.look`. From here to the end of the recovery, combat's timers run it. */
export function enterTelegraph(world: World, enemy: Enemy, attackIndex: number): void {
  enemy.attack = attackIndex;
  const attack = attackOf(world, enemy);
  enemy.blow.chainLeft = attack.chainedLunges;
  enterPhase(world, enemy, "telegraph", attack.telegraphTicks);
  aimBlow(world, enemy, attack);
}

export function leashReset(world: World, enemy: Enemy): void {
  enemy.hp = typeOf(world, enemy).hp;
  enemy.meter = 0;
  enemy.immuneUntilTick = 0;
}
