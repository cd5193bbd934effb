// What each action does. To add one, add its fields to `ActionFields` and its case to `apply`.

import { requestSummons } from "./ai/spawning.ts";
import { conditionHolds } from "./ai/tactical/conditions.ts";
import { addThreat } from "./ai/tactical/threat.ts";
import { hearThreatEvents, taunt } from "./ai/threat-events.ts";
import { applyDamage } from "./combat/damage.ts";
import { reviveNpc } from "./combat/death.ts";
import { arrive } from "./combat/downed.ts";
import { applyEffect, dispel } from "./combat/effects.ts";
import { knockbackModifier, wear, withWeapon } from "./combat/gear.ts";
import { heal } from "./combat/health.ts";
import { interrupt } from "./combat/interrupt.ts";
import type { QueuedActions } from "./core/action-queue.ts";
import type { Action } from "./core/definitions/action.ts";
import { entityById, findStanding } from "./core/entities.ts";
import { type Entity, isPlayer, isStanding } from "./core/entity.ts";
import { itemAt } from "./core/pool.ts";
import { withPower } from "./core/status.ts";
import { areaAt, type World } from "./core/world.ts";
import { harvest } from "./modules/harvest/harvest.ts";
import { knockBack } from "./movement/knockback.ts";

/** Empties the action queue, in order. True if it held anything. */
export function runActions(world: World): boolean {
  const queue = world.actions;
  if (queue.count === 0) return false;
  for (let i = 0; i < queue.count; i++) run(world, itemAt(queue, i));
  queue.count = 0;
  return true;
}

function run(world: World, entry: QueuedActions): void {
  const { target, actions, reachesFallen } = entry;
  // An earlier entry may have felled it.
  if (!target || !(reachesFallen || isStanding(target))) return;
  const source = entityById(world, entry.source);
  // For what a caster does to itself, "the target" in a condition is the one that it is fighting.
  const judged = target === source && source.ai ? findStanding(world, source, source.ai.target) : target;
  for (const action of actions) {
    if (action.when && !(source && conditionHolds(world, source, judged, action.when))) continue;
    if (action.unless && source && conditionHolds(world, source, judged, action.unless)) continue;
    const body = action.to === "self" ? source : target;
    if (body && (isStanding(body) || EVEN_IF_FALLEN.has(action.do)))
      apply(world, entry, source, body, action);
    hearThreatEvents(world);
  }
}

const EVEN_IF_FALLEN: ReadonlySet<Action["do"]> = new Set(["revive", "summon", "teleport", "wear"]);

function apply(
  world: World,
  entry: QueuedActions,
  source: Entity | undefined,
  body: Entity,
  action: Action,
): void {
  switch (action.do) {
    case "damage":
      if (action.pulse || !source) applyDamage(world, entry.source, body, action.amount, "pulse");
      else
        applyDamage(
          world,
          source.id,
          body,
          withPower(world, source, withWeapon(world, source, action.amount)),
          "hit",
        );
      break;
    case "heal":
      heal(world, entry.source, body, action.amount);
      break;
    case "revive":
      if (source) reviveNpc(world, source, body, action.health);
      break;
    case "buff":
      applyEffect(world, entry.source, body, action.effect);
      break;
    case "dispel":
      dispel(world, entry.source, body, action.removes === "harmful", action.count);
      break;
    case "interrupt":
      interrupt(world, entry.source, body);
      break;
    case "knockback":
      knockBack(world, entry, body, action, knockbackModifier(world, source));
      break;
    case "teleport":
      arrive(world, body, areaAt(world, action.place.area), action.place);
      break;
    case "taunt":
      if (source) taunt(world, source, body, action);
      break;
    case "threat":
      addThreat(world, body, entry.source, action.points);
      break;
    case "summon":
      if (source) requestSummons(world, source, action);
      break;
    case "wear":
      if (isPlayer(body)) wear(world, body, "weapon");
      break;
    case "harvest":
      if (isPlayer(body)) harvest(world, body);
      break;
    default:
      action satisfies never;
  }
}
