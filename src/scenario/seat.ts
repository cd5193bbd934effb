// One player's end of a scenario: the SDK's own predicted player, on a connection with no delay.

import type { ClientView } from "../client/client-view.ts";
import { newPredictedPlayer, noControls, REPORT_EVERY_TICKS, reconcile } from "../client/predicted-player.ts";
import type { Controls, PredictedPlayer, Send } from "../client/predicted-state.ts";
import { commandFrom, parseClientMessage } from "../protocol/client-messages.ts";
import type { GameEvent } from "../protocol/view.ts";
import type { Command } from "../sim/commands.ts";
import type { EntityId } from "../sim/core/ids.ts";
import type { Move } from "../sim/core/inputs.ts";
import { TICK_SECS } from "../sim/math/time.ts";
import { type Point, within } from "../sim/math/vector.ts";
import type { Bot } from "./bot.ts";

/** Plain data, so that a play can be saved. */
export interface Seat {
  id: EntityId;
  name: string;
  connected: boolean;
  /** Made from the first view of each connection. */
  predicted: PredictedPlayer | null;
  /** Where a `walk` is taking it. */
  goal: Point | null;
  bot: Bot | null;
}

/** What reaches the host for one tick. */
export interface Inbox {
  moves: Move[];
  commands: Command[];
}

export function newSeat(id: EntityId, name: string, bot: Bot | null): Seat {
  return { id, name, connected: true, predicted: null, goal: null, bot };
}

/** Gives the predicted player a new view, and the events that came with it. */
export function show(seat: Seat, clientView: ClientView, events: readonly GameEvent[]): void {
  seat.predicted ??= newPredictedPlayer(clientView, seat.bot ? REPORT_EVERY_TICKS : 1);
  // A crossing or a respawn has taken the body away from where it was going.
  if (clientView.me.epoch !== seat.predicted.epoch) seat.goal = null;
  reconcile(seat.predicted, clientView, events);
}

/** What the player holds down in this tick. */
export function controlsFor(seat: Seat, predicted: PredictedPlayer, clientView: ClientView): Controls {
  const controls = noControls();
  if (seat.goal && within(predicted, seat.goal, 0)) seat.goal = null;
  if (!seat.goal) return controls;
  const { downedCrawlSpeed } = clientView.rules.content.movement;
  const stride = (predicted.phase === "downed" ? downedCrawlSpeed : clientView.me.moveSpeed) * TICK_SECS;
  // Measured in strides, so that the last step is only as long as it needs to be.
  if (stride > 0)
    controls.move = { x: (seat.goal.x - predicted.x) / stride, y: (seat.goal.y - predicted.y) / stride };
  return controls;
}

/** Messages go as text through the parser that a socket's go through. */
export function sender(seat: Seat, inbox: Inbox): Send {
  return (sent) => {
    const message = parseClientMessage(JSON.stringify(sent));
    if (typeof message === "string") throw new Error(`The host refuses what ${seat.name} sent. ${message}`);
    if (message.type === "move") inbox.moves.push({ ...message, player: seat.id });
    else if (message.type !== "ack" && message.type !== "ping")
      inbox.commands.push(commandFrom(seat.id, message));
  };
}
