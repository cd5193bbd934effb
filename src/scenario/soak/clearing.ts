// When a run has been won.

import type { Area } from "../../sim/core/area.ts";
import type { Player } from "../../sim/core/entity.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import type { PlayEvent } from "../events.ts";
import type { Play } from "../play-state.ts";
import { watchAreas, watchFoes } from "./foes.ts";

/** A timer that has gone on firing for this long, and has brought no foe, is a heartbeat rather than a countdown. */
const QUIET_TICKS = 30 * TICK_HZ;

type Watcher = (events: PlayEvent[]) => boolean;

/**
 * Returns a function to call after each tick, which says whether the last foe is dead. A script may spawn more, so
 * the run goes on while it has yet to hear of something, has a timer set, or listens at a place where no bot has been.
 */
export function watchForClearing(play: Play, bots: readonly Player[]): Watcher {
  const { world, scenario } = play;
  // Under the tide more guards will come.
  if (world.tide && scenario.pinnedLand === null) return () => false;
  const listFoes = watchFoes(world, bots);
  const hasUntried = watchTriggers(play, bots);
  let foes = listFoes();
  /** With no foe to begin with, there is nothing to clear. */
  let hasFought = foes.length > 0;
  let foughtTick = 0;
  /** The timers that have fired since the last foe died. */
  const fired = new Set<string>();

  return (events) => {
    // A reset has brought new foes by now. The last of the old ones may have died in this very tick.
    const isReset = events.some(({ event }) => event === "runReset");
    if (isReset && hasFought && foes.every(({ hp }) => hp === 0)) return true;
    const isUntried = hasUntried(events);
    foes = listFoes();
    if (foes.length > 0) {
      hasFought = true;
      foughtTick = world.tick;
      fired.clear();
    }
    if (foes.length > 0 || !hasFought) return false;
    if (!world.script) return true;

    const { timers, unheard } = world.script;
    const isTimeUp = world.tick >= scenario.ticks;
    const isQuiet = world.tick - foughtTick >= QUIET_TICKS;
    const isWaiting = timers.some(({ name }) => !isQuiet || !fired.has(name));
    for (const { name, dueTick } of timers) if (dueTick <= world.tick + 1) fired.add(name);
    return !isWaiting && (isTimeUp || (unheard.length === 0 && !isUntried));
  };
}

/** Returns a function that says whether the bots have yet to try an area, a zone or a prop that the script listens for. */
function watchTriggers({ world, scenario }: Play, bots: readonly Player[]): Watcher {
  // Under the tide bots do not explore.
  if (!world.script || world.tide) return () => false;
  const { listeners } = world.script.game;
  const listAreas = watchAreas(world, bots);
  const tried = new Set(bots.map(({ area }) => area.name));
  const triggersIn = ({ name, objects }: Area): string[] => [
    ...(listeners.has("areaEntered") ? [name] : []),
    ...[...objects.values()].flatMap(({ id, kind }) =>
      (kind === "zone" && listeners.has("zoneEntered")) || (kind === "prop" && listeners.has("interacted"))
        ? id
        : [],
    ),
  ];
  return (events) => {
    for (const event of events) {
      if (event.event === "areaEntered") tried.add(event.area);
      else if (event.event === "zoneEntered") tried.add(event.zone);
      else if (event.event === "interacted") tried.add(event.object);
    }
    // A scenario with a map is about that map, wherever its portals lead.
    const areas = [...listAreas()].filter(({ name }) => (scenario.mapArea ?? name) === name);
    return areas.some((area) => triggersIn(area).some((id) => !tried.has(id)));
  };
}
