// Every point of health that a fight takes or gives goes through here, whoever deals it and by what means.

import { afterArmor } from "../abilities/effects.ts";
import { fullHealth, isNpc, isPet, isPlayer } from "../abilities/sides.ts";
import { noteHeal, noteHit, noteOwnerHit } from "../ai/tactical/news.ts";
import type { Enemy } from "../enemy.ts";
import { emit } from "../events.ts";
import type { ActorId } from "../ids.ts";
import { damageTaken, wear } from "../items/gear.ts";
import type { Player, Target } from "../player.ts";
import type { World } from "../world.ts";
import { kill } from "./enemy-phases.ts";
import { fall } from "./life.ts";
import { release } from "./revive.ts";
import { beginStaggerIfDue, fillMeter } from "./stagger.ts";

/** The pulse of an effect neither staggers nor wears armour. */
type Cause = "blow" | "pulse";

/** The victim must be on its feet. */
export function harm(world: World, attacker: ActorId, victim: Target, dealt: number, cause: Cause): void {
  const damage = afterArmor(world, victim, dealt);
  if (isPlayer(victim)) harmPlayer(world, attacker, victim, damage, cause);
  else if (isNpc(victim) && isPet(victim)) harmPet(world, attacker, victim, damage);
  else if (isNpc(victim)) harmEnemy(world, attacker, victim, damage, cause);
}

function harmPlayer(world: World, attacker: ActorId, player: Player, incoming: number, cause: Cause): void {
  const damage = damageTaken(world.rules, player.kit, incoming);
  player.hp = Math.max(0, player.hp - damage);
  if (player.hp === 0) fall(world, player);
  announceAbsorbed(world, attacker, player, damage);
  if (cause === "blow") wear(world, player, "armor");
  release(world, player, "reviverDamaged");
  noteOwnerHit(world, player, attacker, damage);
}

function harmPet(world: World, attacker: ActorId, pet: Enemy, damage: number): void {
  pet.hp = Math.max(0, pet.hp - damage);
  announceAbsorbed(world, attacker, pet, damage);
  if (pet.hp === 0) kill(world, pet);
  else noteHit(world, pet, attacker, damage);
}

function announceAbsorbed(world: World, attacker: ActorId, victim: Target, damage: number): void {
  const event = emit(world.events, "damageAbsorbed");
  event.attacker = attacker;
  event.victim = victim.id;
  event.damage = damage;
  event.downed = isPlayer(victim) && victim.state === "downed";
  event.dead = victim.hp === 0 && !event.downed;
}

function harmEnemy(world: World, attacker: ActorId, enemy: Enemy, damage: number, cause: Cause): void {
  enemy.hp = Math.max(0, enemy.hp - damage);
  const event = emit(world.events, "swingLanded");
  event.attacker = attacker;
  event.victim = enemy.id;
  event.damage = damage;
  event.lethal = enemy.hp === 0;
  event.staggerFired = !event.lethal && cause === "blow" && fillMeter(world, enemy);
  // The meter decays from the last blow, so a pulse must not pass for one.
  if (cause === "blow") {
    enemy.lastHitTick = world.tick;
    enemy.lastHitBy = attacker;
  }
  if (event.lethal) kill(world, enemy);
  else beginStaggerIfDue(world, enemy);
  noteHit(world, enemy, attacker, damage);
}

/** The event gives the whole amount, so that it tells clients nothing of an enemy's health. */
export function heal(world: World, healer: ActorId, body: Target, amount: number): void {
  const gained = Math.min(amount, fullHealth(world, body) - body.hp);
  body.hp += gained;
  const event = emit(world.events, "healed");
  event.source = healer;
  event.subject = body.id;
  event.amount = amount;
  if (gained > 0) noteHeal(world, healer, body, gained);
}
