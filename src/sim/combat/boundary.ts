// All that a brain may ask of combat. A flat one only enters a telegraph, and resets on leash.

import { isNpc } from "../abilities/sides.ts";
import { dismissSummons } from "../abilities/summons.ts";
import type { Enemy } from "../enemy.ts";
import { emit } from "../events.ts";
import { copyPoint } from "../math/vector.ts";
import type { Target } from "../player.ts";
import { attackOf, typeOf, type World } from "../world.ts";
import { aimBlow } from "./blows.ts";
import { endAttack, enterPhase } from "./phase.ts";
import { beginStaggerIfDue } from "./stagger.ts";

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
  if (enemy.effects.length > 0) enemy.effects = [];
  if (enemy.mind) dismissSummons(world, enemy);
}

/** Enters the telegraph of an ability. A body that is being revived stays until the cast is over. */
export function beginCast(world: World, caster: Enemy, attackIndex: number, at: Target): void {
  caster.blow.target = at.id;
  copyPoint(caster.look, at);
  enterTelegraph(world, caster, attackIndex);
  if (isNpc(at) && at.phase === "dead") at.phaseEndsTick = Math.max(at.phaseEndsTick, caster.phaseEndsTick);
  const event = emit(world.events, "castStarted");
  event.enemy = caster.id;
  event.ability = attackOf(world, caster).id;
  event.target = at.id;
}

/** Drops a cast that has not fired. */
export function cancelCast(world: World, caster: Enemy): void {
  endAttack(caster);
  enterPhase(world, caster, "idle", 0);
  beginStaggerIfDue(world, caster);
}
