// An entity's fields, in the order in which a snapshot holds them. What lasts only for a tick is left out, and so
// is whatever will be written before it is next read or saved, such as the aim of a cast that is over.
//
// A released version stays readable. So a new field raises SNAPSHOT_VERSION, and is skipped in older snapshots.

import { LONG_AGO } from "../../math/time.ts";
import { point } from "../../math/vector.ts";
import { AI_MODES, type AiControl, FAR, STRAIGHT_ON } from "../ai-control.ts";
import { newBlackboard } from "../blackboard.ts";
import { isCasting, type Phase, PLAYER_STATES } from "../caster.ts";
import { type ClientControl, FOLLOWER_ORDERS, PRESENCES, STANCES } from "../client-control.ts";
import type { Definitions } from "../definitions/index.ts";
import { type ActiveEffect, type Entity, isPlayer, NO_OBJECT } from "../entity.ts";
import { NOBODY } from "../ids.ts";
import type { Stack } from "../inventory.ts";
import { add, listOf } from "../pool.ts";
import { serializeBlackboard } from "./blackboard-format.ts";
import { serializeClass, serializePlayerCast } from "./class-format.ts";
import { type Stream, serializeChoice, serializeList, serializeNumbers, serializePoint } from "./stream.ts";
import { abilityFor, type SavedType } from "./type-table.ts";

const PHASES: readonly Phase[] = ["idle", "telegraph", "active", "recovery", "stagger", "dead", "downed"];

export function serializeEntity(stream: Stream, rules: Definitions, entity: Entity, saved: SavedType): void {
  // The post comes first, so that a body that stands on it costs two bits.
  if (entity.ai) serializeAi(stream, entity.ai);
  entity.x = stream.number(entity.x, entity.ai?.post.x);
  entity.y = stream.number(entity.y, entity.ai?.post.y);
  entity.radius = stream.number(entity.radius, saved.radius);
  serializePoint(stream, entity.facing);
  entity.maxHp = stream.number(entity.maxHp, saved.hp);
  entity.hp = stream.number(entity.hp, entity.maxHp);
  entity.power = stream.number(entity.power);
  entity.armor = stream.number(entity.armor);
  entity.effects = serializeList(stream, entity.effects, blankEffect, serializeEffect);
  entity.evadesUntilTick = stream.tick(entity.evadesUntilTick);

  const { knockback, stagger } = entity;
  knockback.ticksLeft = stream.number(knockback.ticksLeft);
  if (knockback.ticksLeft > 0) serializePoint(stream, knockback.step);
  stagger.meter = stream.number(stagger.meter);
  stagger.lastHitTick = stream.tick(stagger.lastHitTick, LONG_AGO);
  entity.lastHurtTick = stream.tick(entity.lastHurtTick, stagger.lastHitTick);
  stagger.immuneUntilTick = stream.tick(stagger.immuneUntilTick);
  stagger.queued = stream.flag(stagger.queued);

  if (isPlayer(entity)) {
    serializeClient(stream, entity.client);
    serializeClass(stream, rules, entity);
  }
  if (stream.flag(entity.blackboard !== null)) {
    entity.blackboard ??= newBlackboard();
    serializeBlackboard(stream, entity.blackboard);
  }
  serializeCaster(stream, rules, entity, saved);
}

function serializeCaster(stream: Stream, rules: Definitions, entity: Entity, saved: SavedType): void {
  const { cast } = entity;
  entity.phase = serializeChoice(stream, entity.phase, PHASES);
  entity.phaseStartedTick = stream.tick(entity.phaseStartedTick);
  entity.phaseEndsTick = stream.tick(entity.phaseEndsTick, entity.phaseStartedTick);
  entity.freeTick = stream.tick(entity.freeTick);
  entity.dueTick = stream.tick(entity.dueTick);
  cast.object = stream.number(cast.object, NO_OBJECT);
  cast.locked = stream.flag(cast.locked);
  const isFlat = !entity.client && !entity.blackboard;
  if (entity.blackboard) entity.readyTicks = serializeNumbers(stream, entity.readyTicks);
  // The last direction outlasts its cast. An action on the body itself, such as a boss's, takes it.
  if (!isFlat || cast.locked) {
    cast.direction.x = stream.number(cast.direction.x, entity.facing.x);
    cast.direction.y = stream.number(cast.direction.y, entity.facing.y);
  }
  // A player's outlasts its cast too, since the move budget asks for it when a `loose` arrives.
  if (isPlayer(entity)) serializePlayerCast(stream, rules, entity);
  if (!isCasting(entity)) return;

  if (!entity.client) {
    const index = stream.number(entity.ability?.index ?? 0);
    if (stream.isReading) entity.ability = abilityFor(entity.type, saved, index);
  }
  cast.boost = stream.number(cast.boost, 1);
  if (stream.flag(usesFrom(entity))) serializePoint(stream, cast.from);
  cast.target = stream.number(cast.target);
  if (entity.ai) serializePoint(stream, cast.seenAt);
  if (cast.locked) serializePoint(stream, cast.to);
  cast.chainLeft = stream.number(cast.chainLeft);
  cast.chainTelegraph = stream.flag(cast.chainTelegraph);
  cast.chainLocked = stream.flag(cast.chainLocked);
  if (cast.chainLocked) serializePoint(stream, cast.chainTo);
  if (entity.phase !== "active") return;
  const touched = serializeNumbers(stream, listOf(cast.touched));
  if (stream.isReading) for (const id of touched) add(cast.touched, id);
}

function usesFrom({ ability, client, blackboard }: Entity): boolean {
  return client ? ability?.shape === "lunge" : blackboard !== null && ability?.shape === "projectile";
}

function serializeAi(stream: Stream, ai: AiControl): void {
  ai.dummy = stream.flag(ai.dummy);
  ai.master = stream.number(ai.master);
  ai.summoner = stream.number(ai.summoner);
  if (stream.flag(ai.tag !== null)) ai.tag = stream.text(ai.tag ?? "");
  ai.mode = serializeChoice(stream, ai.mode, AI_MODES);
  ai.target = stream.number(ai.target);
  serializePoint(stream, ai.post);
  ai.patrol = serializeList(stream, ai.patrol, point, serializePoint);
  ai.patrolIndex = stream.number(ai.patrolIndex);
  ai.restUntilTick = stream.tick(ai.restUntilTick);
  ai.stalledTicks = stream.number(ai.stalledTicks);
  ai.closest = stream.number(ai.closest, FAR);
  ai.waypoint = stream.number(ai.waypoint, STRAIGHT_ON);
  ai.planTick = stream.tick(ai.planTick);
  ai.taunter = stream.number(ai.taunter);
  if (ai.taunter !== NOBODY) ai.tauntEndsTick = stream.tick(ai.tauntEndsTick);
  ai.provokedBy = stream.number(ai.provokedBy);
  ai.thinksEvery = stream.number(ai.thinksEvery, 1);
  ai.pace = stream.number(ai.pace);
  ai.spacing = stream.number(ai.spacing);
}

function serializeClient(stream: Stream, client: ClientControl): void {
  client.name = stream.text(client.name);
  client.presence = serializeChoice(stream, client.presence, PRESENCES);
  client.bodyGoesTick = stream.tick(client.bodyGoesTick);
  client.epoch = stream.number(client.epoch);
  client.displaced = stream.flag(client.displaced);
  if (client.displaced) serializePoint(stream, client.reported);
  if (stream.flag(client.moveSpeed !== null)) client.moveSpeed = stream.number(client.moveSpeed ?? 0);
  client.formerSpeedEndsTick = stream.tick(client.formerSpeedEndsTick);
  if (client.formerSpeedEndsTick > 0) client.formerSpeed = stream.number(client.formerSpeed);
  client.lastSpeed = stream.number(client.lastSpeed);
  client.borrowed = stream.number(client.borrowed);
  client.moveBudget = stream.number(client.moveBudget);
  client.dashMovesDueTick = stream.tick(client.dashMovesDueTick, LONG_AGO);
  const owed = client.owedKnockback;
  owed.dueTick = stream.tick(owed.dueTick);
  if (owed.dueTick > 0) {
    serializePoint(stream, owed.direction);
    owed.distance = stream.number(owed.distance);
    owed.left = stream.number(owed.left);
  }
  client.controlledSinceTick = stream.tick(client.controlledSinceTick);
  client.strikeId = stream.number(client.strikeId, -1);
  client.serial = stream.number(client.serial);
  client.castSerial = stream.number(client.castSerial, client.serial);
  client.landsTick = stream.tick(client.landsTick);
  client.strikeOrder = stream.number(client.strikeOrder);
  client.announcedState = serializeChoice(stream, client.announcedState, PLAYER_STATES);
  client.bleedOutEndsTick = stream.tick(client.bleedOutEndsTick);
  client.reviver = stream.number(client.reviver);
  client.reviveEndsTick = stream.tick(client.reviveEndsTick);
  client.zones = serializeList(stream, client.zones, String, (each, id) => each.text(id));
  const { kit } = client;
  kit.slots = serializeList(stream, kit.slots, () => null, serializeStack);
  kit.weapon = serializeStack(stream, kit.weapon);
  kit.armor = serializeStack(stream, kit.armor);
  client.stance = serializeChoice(stream, client.stance, STANCES);
  client.order = serializeChoice(stream, client.order, FOLLOWER_ORDERS);
}

function serializeStack(stream: Stream, stack: Stack | null): Stack | null {
  if (!stream.flag(stack !== null)) return null;
  const filled = stack ?? { item: "", count: 0 };
  filled.item = stream.text(filled.item);
  filled.count = stream.number(filled.count, 1);
  if (stream.flag(filled.durability !== undefined)) filled.durability = stream.number(filled.durability ?? 0);
  return filled;
}

function blankEffect(): ActiveEffect {
  return { id: "", source: NOBODY, startedTick: 0, endsTick: 0 };
}

function serializeEffect(stream: Stream, { id, source, startedTick, endsTick }: ActiveEffect): ActiveEffect {
  return {
    id: stream.text(id),
    source: stream.number(source),
    startedTick: stream.tick(startedTick),
    endsTick: stream.tick(endsTick),
  };
}
