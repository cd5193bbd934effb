// Health that is given, rather than lost. Nothing outside this folder writes an entity's `hp`.

import type { Entity } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { type EntityId, NOBODY } from "../core/ids.ts";
import { take } from "../core/pool.ts";
import type { ThreatEvent, World } from "../core/world.ts";

/** An ability's or an effect's healing. The event gives the whole amount, so it tells nothing of an enemy's health. */
export function heal(world: World, source: EntityId, body: Entity, amount: number): void {
  const gained = Math.min(amount, body.maxHp - body.hp);
  body.hp += gained;
  const event = emit(world.events, "healed");
  event.source = source;
  event.subject = body.id;
  event.amount = amount;
  if (gained > 0) raiseThreatEvent(world, "healed", source, body, gained);
}

/** Sets health outright, up to the body's full health. It raises no event, and fells nobody. */
export function setHealth(body: Entity, hp: number): void {
  body.hp = Math.min(hp, body.maxHp);
}

export function healInArea(body: Entity): void {
  if (body.area.heals && body.phase !== "dead") body.hp = body.maxHp;
}

/** Tells the brains, which combat does not import. They hear of it once the current action is over. */
export function raiseThreatEvent(
  world: World,
  kind: ThreatEvent["kind"],
  source: EntityId,
  subject: Entity,
  amount: number,
): void {
  const event = take(world.threatEvents, blankThreatEvent);
  event.kind = kind;
  event.source = source;
  event.subject = subject;
  event.amount = amount;
}

function blankThreatEvent(): ThreatEvent {
  return { kind: "hit", source: NOBODY, subject: null, amount: 0 };
}
