// What its stats and effects allow a body: whether it may act or move, and how hard, tough and fast it is.

import { roundedProduct, toSixPlaces } from "../math/rounding.ts";
import { FRACTION } from "../math/vector.ts";
import type { CrowdControl, Effect } from "./definitions/ability.ts";
import type { ActiveEffect, Entity, Npc, Player } from "./entity.ts";
import type { World } from "./world.ts";

export function effectOf(world: World, active: ActiveEffect): Effect {
  return world.rules.effects.get(active.id) as Effect;
}

export function hasEffect(body: Entity, id: string): boolean {
  for (const active of body.effects) if (active.id === id) return true;
  return false;
}

/** The strongest that its effects put on it. */
export function crowdControlOn(world: World, body: Entity): CrowdControl | null {
  let control: CrowdControl | null = null;
  for (const active of body.effects)
    if (control !== "stunned") control = effectOf(world, active).control ?? control;
  return control;
}

export function canAct(world: World, body: Entity): boolean {
  return body.effects.length === 0 || enforcedControl(world, body) !== "stunned";
}

export function canMove(world: World, body: Entity): boolean {
  return body.effects.length === 0 || enforcedControl(world, body) === null;
}

/** A client holds its own body still. The host insists only once the client has had time to hear of the effect. */
function enforcedControl(world: World, body: Entity): CrowdControl | null {
  const unheard = body.client && world.tick <= body.client.controlledSinceTick + world.rules.ticks.moveBank;
  return unheard ? null : crowdControlOn(world, body);
}

/** The share of its speed that an NPC has. */
export function speedShare(world: World, npc: Npc): number {
  if (npc.effects.length === 0) return 1;
  return canMove(world, npc) ? factorOf(world, npc, "speed", 1) : 0;
}

/** In units a second. A rooted player keeps theirs, since their client holds them still. */
export function moveSpeedOf(world: World, player: Player): number {
  const speed = player.client.moveSpeed ?? player.client.class.moveSpeed;
  if (player.effects.length === 0 || !world.rules.movement.effectsScaleSpeed) return speed;
  return toSixPlaces(speed * factorOf(world, player, "speed", 1));
}

/** What its stat and its effects multiply the damage of its hits by. */
export function powerOf(world: World, attacker: Entity): number {
  return attacker.effects.length === 0 && attacker.power === 0 ? 1 : factorOf(world, attacker, "power", 1);
}

export function afterArmor(world: World, victim: Entity, damage: number): number {
  return victim.effects.length === 0 && victim.armor === 0
    ? damage
    : roundedProduct(damage, factorOf(world, victim, "armor", -1));
}

type Modifier = "power" | "armor" | "speed";

const sum = { factor: FRACTION };

/** The loop is apart, which leaves this small enough for V8 to inline, so that its result is not boxed. */
function factorOf(world: World, body: Entity, modifier: Modifier, sign: 1 | -1): number {
  addModifiers(sum, world, body, modifier, sign);
  return sum.factor;
}

function addModifiers(out: typeof sum, world: World, body: Entity, modifier: Modifier, sign: 1 | -1): void {
  out.factor = modifier === "speed" ? 1 : 1 + sign * body[modifier];
  for (const active of body.effects) {
    const effect = effectOf(world, active);
    // A field that is read by a name that varies would be boxed too.
    out.factor +=
      sign * (modifier === "speed" ? effect.speed : modifier === "power" ? effect.power : effect.armor);
  }
  out.factor = Math.max(0, toSixPlaces(out.factor));
}
