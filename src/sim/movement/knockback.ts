// The host slides an NPC back itself, by the strongest push of the tick. A player's body belongs to their client,
// so their knockback is an event for it to play, and the host applies only what is still owed a round trip later.

import type { QueuedActions } from "../core/action-queue.ts";
import { abilityOf } from "../core/caster.ts";
import type { Action } from "../core/definitions/action.ts";
import { type Entity, isPlayer, type Npc, type Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { add, itemAt } from "../core/pool.ts";
import { rehash } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { type Body, sweep } from "../map/mover.ts";
import { cellUnder, OPEN } from "../map/terrain.ts";
import { ticksFromSecs } from "../math/time.ts";
import { copyPoint, FRACTION, type Point, point, within } from "../math/vector.ts";
import { overrule } from "./teleport.ts";

/** A body that a wall holds still slips by this much at most, since the position that it reported is rounded. */
const ROUNDING = 1 / 16;

const step = point();
const thrown: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };

/** The action's `secs` is how long it takes a player. Every NPC's takes the same time. */
export function knockBack(
  world: World,
  { source, direction }: QueuedActions,
  body: Entity,
  action: Action<"knockback">,
  modifier: number,
): void {
  const distance = action.distance * modifier;
  if (distance === 0) return;
  if (isPlayer(body)) {
    body.client.owedKnockback.distance = distance;
    tellClient(world, body, direction, Math.max(1, ticksFromSecs(action.secs)));
    return;
  }
  const { knockback } = body;
  // Ties go to the lowest id, so the order of arrival decides nothing.
  const tied = distance === knockback.claimDistance;
  if (distance < knockback.claimDistance || (tied && source > knockback.claimedBy)) return;
  if (knockback.claimDistance === 0) add(world.knockedBack, body);
  knockback.claimedBy = source;
  knockback.claimDistance = distance;
  copyPoint(knockback.claimDirection, direction);
}

/** Starts the slide of each NPC that was pushed in this tick. */
export function startSlides({ knockedBack, rules }: World): void {
  while (knockedBack.count > 0) {
    const body = itemAt(knockedBack, --knockedBack.count);
    const { knockback } = body;
    // A lunge keeps to the line that it showed, whatever hits it.
    const lunging = body.phase === "active" && abilityOf(body).shape === "lunge";
    if (body.phase !== "dead" && !lunging) {
      knockback.step.x = (knockback.claimDirection.x * knockback.claimDistance) / rules.ticks.knockback;
      knockback.step.y = (knockback.claimDirection.y * knockback.claimDistance) / rules.ticks.knockback;
      knockback.ticksLeft = rules.ticks.knockback;
    }
    knockback.claimDistance = 0;
  }
}

/** One tick of an NPC's knockback. False if it has none. */
export function slide(world: World, npc: Npc): boolean {
  if (npc.knockback.ticksLeft === 0) return false;
  npc.knockback.ticksLeft--;
  sweep(npc.area.terrain, npc, npc.knockback.step);
  rehash(world.spatialHash, npc);
  return true;
}

function tellClient(world: World, { id, client }: Player, direction: Point, ticks: number): void {
  const owed = client.owedKnockback;
  const event = emit(world.events, "shoved");
  event.player = id;
  event.x = direction.x * owed.distance;
  event.y = direction.y * owed.distance;
  event.ticks = ticks;
  copyPoint(owed.direction, direction);
  owed.left = owed.distance;
  owed.dueTick = world.tick + ticks + world.rules.ticks.moveBank;
  client.moveBudget += owed.distance;
}

/** Counts a reported move toward the knockback that the client owes. */
export function creditKnockback(player: Player, to: Point): void {
  const owed = player.client.owedKnockback;
  if (owed.dueTick === 0) return;
  owed.left -= Math.max(0, (to.x - player.x) * owed.direction.x + (to.y - player.y) * owed.direction.y);
  // A wall may have stopped an honest body, and from its reports the host cannot tell.
  if (cellUnder(player.area.terrain, to) !== OPEN) owed.left = 0;
}

export function forgiveKnockback(player: Player): void {
  player.client.owedKnockback.left = 0;
}

export function enforceKnockback(world: World, player: Player): void {
  const { client } = player;
  const owed = client.owedKnockback;
  if (owed.dueTick === 0 || world.tick < owed.dueTick) return;
  owed.dueTick = 0;
  // Reports are too coarse to account for all of it: the first and the last also hold some walking.
  if (owed.left <= Math.max(owed.distance / 2, 0.6) || client.presence === "absent") return;
  step.x = owed.direction.x * owed.left;
  step.y = owed.direction.y * owed.left;
  copyPoint(thrown, player);
  thrown.radius = player.radius;
  sweep(player.area.terrain, thrown, step);
  if (within(player, thrown, ROUNDING)) return;
  copyPoint(player, thrown);
  rehash(world.spatialHash, player);
  overrule(player);
}
