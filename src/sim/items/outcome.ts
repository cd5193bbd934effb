import { emit, type Refusal } from "../events.ts";
import type { Player } from "../player.ts";
import type { World } from "../world.ts";

/** Tells the session that a kit needs saving and sending. Wear alone may wait to be saved. */
export function kitChanged(world: World, player: Player, wearOnly = false): void {
  const event = emit(world.events, "kitChanged");
  event.player = player.id;
  event.wearOnly = wearOnly;
}

export function refuse(world: World, player: Player, reason: Refusal): void {
  const event = emit(world.events, "refused");
  event.player = player.id;
  event.reason = reason;
}
