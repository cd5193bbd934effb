// When a run has been won.

import type { Player } from "../../sim/core/entity.ts";
import type { PlayEvent } from "../events.ts";
import type { Play } from "../play-state.ts";
import { watchFoes } from "./foes.ts";

/**
 * Returns a function to call after each tick, which says whether the last foe is dead. A script may spawn more at
 * any time, so a game with one is cleared only when it resets the run with no foe left, or when its time is up with
 * none left and no timer set.
 */
export function watchForClearing(
  { world, scenario }: Play,
  bots: readonly Player[],
): (events: PlayEvent[]) => boolean {
  // Under the tide more guards will come.
  if (world.tide && scenario.pinnedLand === null) return () => false;
  const listFoes = watchFoes(world, bots);
  let foes = listFoes();
  /** With no foe to begin with, there is nothing to clear. */
  let hasFought = foes.length > 0;

  return (events) => {
    // A reset has brought new foes by now. The last of the old ones may have died in this very tick.
    const isReset = events.some(({ event }) => event === "runReset");
    if (isReset && hasFought && foes.every(({ hp }) => hp === 0)) return true;
    foes = listFoes();
    hasFought ||= foes.length > 0;
    if (foes.length > 0 || !hasFought) return false;
    return !world.script || (world.tick >= scenario.ticks && world.script.timers.length === 0);
  };
}
