// The horde's whole step: the tick, a frame for each of eight clients, and the journal.

import { mean } from "../../src/scenario/soak/intervals.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import { type Figures, median, microsOf } from "../measure.ts";
import { viewPatches } from "../peers/colyseus-view.ts";
import { type Steering, yukaSteering } from "../peers/yuka.ts";
import type { Fight } from "../work/fight.ts";
import { recordHorde, VIEW_RADIUS } from "../work/horde.ts";
import { runnerOf } from "../work/run.ts";

/** By then the horde has reached the players, and the compiler has settled. */
const WARM_SECS = 10;
const SECS = 15;
const TICKS = (WARM_SECS + SECS) * TICK_HZ;
/** Yuka gets whichever is fastest of these many cells along a side. */
const PARTITIONS = [20, 32, 48, 64];
const LEAST_IN_FLIGHT = 300;

const timesOfSecond = (step: () => void): number[] => Array.from({ length: TICK_HZ }, () => microsOf(step));

function fastestOn(fight: Fight, world: World): Steering {
  const trials = PARTITIONS.map((cells) => {
    const peer = yukaSteering(fight, cells);
    peer.placeAs(world);
    return { peer, micros: median(timesOfSecond(peer.step).slice(TICK_HZ / 2)) };
  });
  return trials.reduce((a, b) => (a.micros <= b.micros ? a : b)).peer;
}

/** The two take turns, a second at a time. Yuka begins each from our places, or its crowd would be denser than ours. */
export function hordeStep(): Figures {
  const fight = recordHorde(TICKS);
  const world = fight.start();
  const step = runnerOf(fight, world);
  while (world.tick < WARM_SECS * TICK_HZ) step();
  const peer = fastestOn(fight, world);
  const seconds = Array.from({ length: SECS }, () => {
    peer.placeAs(world);
    return { ours: timesOfSecond(step), theirs: timesOfSecond(peer.step) };
  });
  const ours = median(seconds.map((second) => mean(second.ours)));
  const worst = median(seconds.map((second) => Math.max(...second.ours)));
  const theirs = median(seconds.map((second) => mean(second.theirs)));
  return {
    hordeStepVsYuka: ours / theirs,
    worstStepVsYuka: worst / theirs,
    hordeStepMicros: ours,
    worstStepMicros: worst,
    yukaMicros2000: theirs,
  };
}

/** Ours are all the bytes that the first player is sent, events included. */
export function hordeWire(): Figures {
  const fight = recordHorde(TICKS);
  const world = fight.start();
  const total = { ours: 0, theirs: 0, inFlight: 0, hits: 0 };
  const step = runnerOf(fight, world, (place, data) => {
    if (place === 0) total.ours += data.length;
  });
  const patch = viewPatches(world, VIEW_RADIUS);
  while (world.tick < TICKS) {
    if (world.tick === WARM_SECS * TICK_HZ)
      Object.assign(total, { ours: 0, theirs: 0, inFlight: 0, hits: 0 });
    step();
    total.theirs += patch();
    total.inFlight += world.projectiles.count;
    total.hits += hitsIn(world);
  }
  const inFlight = total.inFlight / (SECS * TICK_HZ);
  if (inFlight < LEAST_IN_FLIGHT) throw new Error(`Only ${inFlight} projectiles were in flight.`);
  return {
    hordeWireVsColyseus: total.ours / total.theirs,
    hordeKilobytesPerSec: total.ours / SECS / 1000,
    colyseusHordeKilobytesPerSec: total.theirs / SECS / 1000,
    hordeProjectiles: inFlight,
    hordeHitsPerSec: total.hits / SECS,
  };
}

function hitsIn({ events }: World): number {
  return listOf(events).filter(({ event }) => event === "swingLanded" || event === "damageAbsorbed").length;
}
