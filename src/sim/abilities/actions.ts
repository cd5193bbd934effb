// What each action of an ability does. All of it runs in the drain.

import type { Action } from "../../content/tactical/schema/ability.ts";
import { holds } from "../ai/tactical/conditions.ts";
import { addThreat, noteRevived, taunt } from "../ai/tactical/news.ts";
import { throwBody } from "../combat/knockback.ts";
import { endAttack, enterPhase } from "../combat/phase.ts";
import { release } from "../combat/revive.ts";
import { beginStagger } from "../combat/stagger.ts";
import { revoke } from "../combat/strike.ts";
import { harm, heal } from "../combat/wounds.ts";
import type { Enemy } from "../enemy.ts";
import { emit } from "../events.ts";
import { NOBODY } from "../ids.ts";
import { roundedProduct } from "../math/rounding.ts";
import { ticksFromSecs } from "../math/time.ts";
import type { Point } from "../math/vector.ts";
import type { Target } from "../player.ts";
import { attackOf, type World } from "../world.ts";
import { applyEffect, dispel, withPower } from "./effects.ts";
import { findStanding, fullHealth, isNpc, isPet, isPlayer, isUp } from "./sides.ts";
import { queueSummons } from "./summons.ts";

/** `direction` is the way that a knockback throws. */
export function landActions(
  world: World,
  caster: Enemy,
  struck: Target,
  actions: readonly Action[],
  direction: Point,
): void {
  // For what a caster does to itself, "the target" in a condition is the one that it is fighting.
  const judged = struck === caster ? findStanding(world, caster, caster.target) : struck;
  for (const action of actions) {
    if (action.when && !holds(world, caster, judged, action.when)) continue;
    if (action.unless && holds(world, caster, judged, action.unless)) continue;
    const body = action.to === "self" ? caster : struck;
    if (action.do === "revive") revive(world, caster, body, action.health);
    else if (action.do === "summon") queueSummons(world, caster, action);
    else if (isUp(body)) act(world, caster, body, action, direction);
  }
}

function act(
  world: World,
  caster: Enemy,
  body: Target,
  action: Exclude<Action, { do: "revive" | "summon" }>,
  direction: Point,
): void {
  switch (action.do) {
    case "damage":
      harm(world, caster.id, body, withPower(world, caster, action.amount), "blow");
      break;
    case "heal":
      heal(world, caster.id, body, action.amount);
      break;
    case "taunt":
      if (isFoeNpc(caster, body)) taunt(world, body, caster, action);
      break;
    case "threat":
      if (isFoeNpc(caster, body)) addThreat(world, body, caster.id, action.points);
      break;
    case "interrupt":
      interrupt(world, caster, body);
      break;
    case "knockback":
      throwBody(world, caster.id, body, direction, action.distance, ticksFromSecs(action.secs));
      break;
    case "dispel":
      dispel(world, caster.id, body, action.removes === "harmful", action.count);
      break;
    case "buff":
      applyEffect(world, caster.id, body, action.effect);
      break;
    default:
      action satisfies never;
  }
}

function isFoeNpc(caster: Enemy, body: Target): body is Enemy {
  return isNpc(body) && isPet(body) !== isPet(caster);
}

/** Stops an NPC's telegraph, or a player's swing and the revive that they are giving. */
function interrupt(world: World, caster: Enemy, body: Target): void {
  if (isPlayer(body)) {
    const reviving = world.players.some((player) => player.reviver === body.id);
    // A swing that lands in this very tick still counts, as it does for a player who falls.
    const swinging = body.swing.resolveTick > world.tick;
    if (!reviving && !swinging) return;
    if (swinging) revoke(body, body.swing.id);
    release(world, body, "interrupted");
  } else if (isNpc(body) && body.phase === "telegraph" && attackOf(world, body).interruptible) {
    beginStagger(world, body, 0);
  } else {
    return;
  }
  const event = emit(world.events, "interrupted");
  event.source = caster.id;
  event.subject = body.id;
}

/** Only a guard that fell can rise. What was summoned stays dead, and so does a pet. */
export function isRevivable(body: Target): body is Enemy {
  return isNpc(body) && body.phase === "dead" && !isPet(body) && body.summoner === NOBODY;
}

function revive(world: World, caster: Enemy, body: Target, share: number): void {
  if (!isRevivable(body) || isPet(caster)) return;
  body.hp = Math.max(1, roundedProduct(fullHealth(world, body), share));
  body.meter = 0;
  endAttack(body);
  enterPhase(world, body, "idle", 0);
  const event = emit(world.events, "enemyRevived");
  event.source = caster.id;
  event.subject = body.id;
  noteRevived(world, body, caster);
}
