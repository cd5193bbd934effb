import { abilityOf } from "../core/caster.ts";
import { isBuiltIn } from "../core/definitions/class.ts";
import { type Entity, isNpc, isPlayer, type Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import type { EntityId } from "../core/ids.ts";
import type { World } from "../core/world.ts";
import { cancelPlayerCast } from "./phases.ts";
import { stopReviving } from "./revive.ts";
import { beginStagger } from "./stagger.ts";

/** Stops an NPC's telegraph, or a player's cast and the revive that they are giving. */
export function interrupt(world: World, source: EntityId, body: Entity): void {
  if (isPlayer(body)) {
    const reviving = world.players.some(({ client }) => client.reviver === body.id);
    const striking = canBeStopped(world, body);
    if (!reviving && !striking) return;
    if (striking) cancelPlayerCast(body);
    stopReviving(world, body, "interrupted");
  } else if (isNpc(body) && body.phase === "telegraph" && abilityOf(body).interruptible) {
    beginStagger(world, body, 0);
  } else {
    return;
  }
  const event = emit(world.events, "interrupted");
  event.source = source;
  event.subject = body.id;
}

/** A stun breaks a class's windup or charge, as it does an NPC's telegraph. A swing that has begun still lands. */
export function breakCastByStun(world: World, player: Player): void {
  if (canBeStopped(world, player) && !isBuiltIn(abilityOf(player))) cancelPlayerCast(player);
}

/** A cast that lands in this very tick still counts, as it does for a player who falls. */
function canBeStopped(world: World, player: Player): boolean {
  if (player.client.landsTick <= world.tick) return false;
  return isBuiltIn(abilityOf(player)) || abilityOf(player).interruptible;
}
