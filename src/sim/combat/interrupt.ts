import { abilityOf } from "../core/caster.ts";
import { type Entity, isNpc, isPlayer } from "../core/entity.ts";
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
    // A cast that lands in this very tick still counts, as it does for a player who falls.
    const striking = body.client.landsTick > world.tick;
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
