import { emit, type Refusal } from "../events.ts";
import type { Player } from "../player.ts";
import type { World } from "../world.ts";

/** Tells the session that a kit needs saving and sending. It may wait to be saved if it holds the same items. */
export function kitChanged(world: World, player: Player, sameItems = false): void {
  const event = emit(world.events, "kitChanged");
  event.player = player.id;
  event.sameItems = sameItems;
}

export function refuse(world: World, player: Player, reason: Refusal): void {
  const event = emit(world.events, "refused");
  event.player = player.id;
  event.reason = reason;
}
