// A pilot in a scenario's seat. Only the round trip tells in a fight, so all of a bot's latency is put on
// the way to the host: it sees each tick at once, and what it sends waits.

import { PILOTS, type PilotName } from "../bots/pilots.ts";
import { askPilot } from "../bots/senses.ts";
import { type Sighting, track } from "../bots/tracking.ts";
import { newVisits, type Visits } from "../bots/visits.ts";
import { abilityStatuses, msUntilDash } from "../client/ability-status.ts";
import type { ClientView } from "../client/client-view.ts";
import { stepPredictedPlayer } from "../client/predicted-player.ts";
import type { PredictedPlayer, Send } from "../client/predicted-state.ts";
import type { ClientMessage } from "../protocol/client-messages.ts";
import { shownEnergy } from "../sim/combat/energy.ts";
import { playerStateOf } from "../sim/core/caster.ts";
import { hasAbilities } from "../sim/core/definitions/class.ts";
import type { Kit } from "../sim/core/inventory.ts";
import { TICK_MS, ticksFromMs } from "../sim/math/time.ts";
import type { ScenarioPlayer } from "./schema.ts";

/** Plain data, as the rest of a seat is. */
export interface Bot {
  pilot: PilotName;
  latencyTicks: number;
  /** Oldest first. */
  inFlight: { arrivesTick: number; message: ClientMessage }[];
  recent: Sighting[];
  visits: Visits;
}

export function botFor({ bot, latencyMs = 0 }: ScenarioPlayer): Bot | null {
  return bot
    ? { pilot: bot, latencyTicks: ticksFromMs(latencyMs), inFlight: [], recent: [], visits: newVisits() }
    : null;
}

/** Runs the predicted player for the tick after the one in view, and delivers what reaches the host in it. */
export function stepBot(
  bot: Bot,
  predicted: PredictedPlayer,
  clientView: ClientView,
  bag: Kit,
  deliver: Send,
): void {
  const { rules, view, me, layout } = clientView;
  const tick = view.tick + 1;
  const arrivesTick = tick + bot.latencyTicks;
  const controls = askPilot(PILOTS[bot.pilot], {
    rules,
    view,
    layout,
    me: {
      ...me,
      x: predicted.x,
      y: predicted.y,
      state: playerStateOf(predicted),
      energy: shownEnergy(predicted),
    },
    bag,
    // The shipped pilots read it only for a player who has more than the swing and the dash.
    abilities: hasAbilities(me.class, me.granted) ? abilityStatuses(predicted, clientView) : undefined,
    dashReadyInMs: msUntilDash(predicted, clientView),
    actTick: arrivesTick,
    // A scenario's world is made at time 0.
    hostTimeMs: tick * TICK_MS,
    velocities: track(bot.recent, view),
    visits: bot.visits,
  });
  if (controls.interact !== undefined) predicted.interacting = controls.interact;
  stepPredictedPlayer(predicted, clientView, controls, (message) =>
    bot.inFlight.push({ arrivesTick, message }),
  );
  const arrived = bot.inFlight.findLastIndex((each) => each.arrivesTick <= tick) + 1;
  for (const { message } of bot.inFlight.splice(0, arrived)) deliver(message);
}
