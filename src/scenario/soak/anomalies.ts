// What breaks no rule, but means that a run's figures may not be what they seem.

import type { Player } from "../../sim/core/entity.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import { dockOf, landsOf } from "../../sim/modules/tide/lands.ts";
import type { PlayEvent } from "../events.ts";
import type { Play } from "../play-state.ts";
import { watchFoes } from "./foes.ts";

/** Longer than the walk across any shipped land. */
const STALL_SECS = 45;
const PROGRESS = new Set<PlayEvent["event"]>(["revived", "pickedUp", "landDocked"]);

/** Returns a function to call after each tick. It gives a sentence for each kind of anomaly, once a run. */
export function watchForAnomalies(play: Play, bots: readonly Player[]): (events: PlayEvent[]) => string[] {
  const { world } = play;
  const told = new Set<string>();
  const tracks = bots.map((bot) => ({ bot, epoch: bot.client.epoch, area: bot.area }));
  const listFoes = watchFoes(world, bots);
  const isProgress = watchForProgress(play);
  const stall = world.tide
    ? `No hit landed for ${STALL_SECS} s, with guards alive.`
    : `The party neither fought nor got further for ${STALL_SECS} s, with foes alive.`;
  let progressTick = 0;

  return (events) => {
    const found: [kind: string, message: string][] = [];
    // Report a stall, because a bot that never fights survives, and its figures would pass for a good one's.
    if (events.filter(isProgress).length > 0 || isWaitingForTide(play, bots) || listFoes().length === 0)
      progressTick = world.tick;
    if (world.tick - progressTick === STALL_SECS * TICK_HZ)
      found.push(["stall", `${stall} ${bots.map(whereIs).join(" ")}`]);

    for (const event of events) {
      if (event.event === "gameFailed")
        found.push([event.handler, `The game's handler "${event.handler}" threw: ${event.cause}`]);
    }
    for (const track of tracks) {
      const { bot } = track;
      const isScripted = play.lines.get(world.tick)?.some((line) => line.who === bot.client.name);
      if (
        bot.client.epoch !== track.epoch &&
        bot.area === track.area &&
        !isScripted &&
        !mayHaveTeleported(play, bot)
      )
        found.push(["overruled", `The host overruled an honest move. ${whereIs(bot)}`]);
      track.epoch = bot.client.epoch;
      track.area = bot.area;
    }
    return found.filter(([kind]) => !told.has(kind) && told.add(kind)).map(([, message]) => message);
  };
}

/** Under the tide, bots that wait at home for the next land are not stalling. */
function isWaitingForTide({ world }: Play, bots: readonly Player[]): boolean {
  return world.tide?.pinnedLand === null && !bots.some((bot) => landsOf(world)[dockOf(bot)]);
}

/** Returns a function that says whether an event takes the party on. A bot that paces the same places gets nowhere. */
function watchForProgress({ roster, world }: Play): (event: PlayEvent) => boolean {
  const enemies = new Set(world.enemies.map(({ id }) => id));
  const party = new Set<string | null>(roster.flatMap(([id, name]) => (enemies.has(id) ? [] : name)));
  const seen = new Set<string>();
  const isNew = (place: string): boolean => !seen.has(place) && !!seen.add(place);
  return (event) => {
    // A summoner may leave all the fighting to its summons.
    if (event.event === "summoned" && party.has(event.source)) party.add(event.subject);
    if (event.event === "swingLanded") return party.has(event.attacker);
    if (event.event === "damageAbsorbed") return party.has(event.victim);
    if (event.event === "areaEntered") return !world.tide && isNew(event.area);
    if (event.event === "zoneEntered") return isNew(event.zone);
    if (event.event === "doorChanged") return isNew(event.door);
    if (event.event === "runReset") seen.clear();
    return PROGRESS.has(event.event);
  };
}

/** A script or a portal can put a body elsewhere in its own area, which raises its epoch as a refused move does. */
function mayHaveTeleported({ world }: Play, { area }: Player): boolean {
  return area.stirredTick === world.tick && (!!world.script || area.portals.some(({ rect }) => rect));
}

function whereIs({ client: { name }, area, x, y }: Player): string {
  return `${name} is at [${x.toFixed(1)}, ${y.toFixed(1)}] in ${area.name}.`;
}
