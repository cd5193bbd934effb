// What breaks no rule, but means that a run's figures may not be what they seem.

import type { Player } from "../../sim/core/entity.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import { dockOf, landsOf } from "../../sim/modules/tide/lands.ts";
import type { PlayEvent } from "../events.ts";
import type { Play } from "../play-state.ts";

/** Longer than the walk across any shipped land. */
const STALL_SECS = 45;
const PROGRESS = new Set<PlayEvent["event"]>(["swingLanded", "damageAbsorbed", "revived", "landDocked"]);

/** Returns a function to call after each tick. It gives a sentence for each kind of anomaly, once a run. */
export function watchForAnomalies(play: Play, bots: readonly Player[]): (events: PlayEvent[]) => string[] {
  const { world } = play;
  const told = new Set<string>();
  const tracks = bots.map((bot) => ({ bot, epoch: bot.client.epoch, area: bot.area }));
  let progressTick = 0;

  return (events) => {
    const found: [kind: string, message: string][] = [];
    // Report a stall, because a bot that never fights survives, and its figures would pass for a good one's.
    if (events.some(({ event }) => PROGRESS.has(event)) || !isGuarded(play, bots)) progressTick = world.tick;
    if (world.tick - progressTick === STALL_SECS * TICK_HZ)
      found.push([
        "stall",
        `No hit landed for ${STALL_SECS} s, with guards alive. ${bots.map(whereIs).join(" ")}`,
      ]);

    for (const event of events) {
      if (event.event === "gameFailed")
        found.push([event.handler, `The game's handler "${event.handler}" threw: ${event.cause}`]);
    }
    for (const track of tracks) {
      const { bot } = track;
      const isScripted = play.lines.get(world.tick)?.some((line) => line.who === bot.client.name);
      if (bot.client.epoch !== track.epoch && bot.area === track.area && !isScripted)
        found.push(["overruled", `The host overruled an honest move. ${whereIs(bot)}`]);
      track.epoch = bot.client.epoch;
      track.area = bot.area;
    }
    return found.filter(([kind]) => !told.has(kind) && told.add(kind)).map(([, message]) => message);
  };
}

function isGuarded({ world }: Play, bots: readonly Player[]): boolean {
  const isAshore = world.tide?.pinnedLand !== null || bots.some((bot) => landsOf(world)[dockOf(bot)]);
  return isAshore && world.enemies.some((enemy) => enemy.phase !== "dead");
}

function whereIs({ client: { name }, x, y }: Player): string {
  return `${name} is at [${x.toFixed(1)}, ${y.toFixed(1)}].`;
}
