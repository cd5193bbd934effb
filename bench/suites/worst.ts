// The ticks that do the most, on a warm engine.

import { withNavmeshes } from "../../src/content/built.ts";
import { compileRules } from "../../src/content/rules.ts";
import { type Dependencies, newContext } from "../../src/session/context.ts";
import { Journal } from "../../src/session/journal.ts";
import type { TickInputs } from "../../src/sim/commands.ts";
import { listOf } from "../../src/sim/core/pool.ts";
import type { World } from "../../src/sim/core/world.ts";
import { TICK_HZ, TICK_MS } from "../../src/sim/math/time.ts";
import { newWorldRecord } from "../../src/sim/record.ts";
import { createWorld } from "../../src/sim/start.ts";
import { tick } from "../../src/sim/tick.ts";
import { type Figures, median, microsOf } from "../measure.ts";
import { shippedContent, TACTICAL_TYPES } from "../work/content.ts";
import { playerOf, recordFight } from "../work/fight.ts";
import { startWallFight } from "../work/wall-fight.ts";

const REPEATS = 15;

const WALL_SECS = 20;
const repeated = (measure: (index: number) => number): number =>
  median(Array.from({ length: REPEATS }, (_, index) => measure(index))) / 1000;

export function worstTicks(): Figures {
  return { dockingTickMs: docking(), journalTickMs: journalWrite(), pathBurstTickMs: pathBurst() };
}

/**
 * The slowest tick of the wall fight, with a far gap and with none, as the median of its repeats. Each repeat has
 * rules of its own, so it opens the mesh anew. The cold figure is the first repeat, on code that has never run.
 */
export function wallFight(): Figures {
  const [gap = [], sealed = []] = [true, false].map((hasGap) =>
    Array.from({ length: REPEATS }, () => slowestOfWallFight(hasGap) / 1000),
  );
  return {
    wallFightWorstMs: Math.max(median(gap), median(sealed)),
    wallFightGapMs: median(gap),
    wallFightSealedMs: median(sealed),
    wallFightColdMs: gap[0] as number,
  };
}

function slowestOfWallFight(hasGap: boolean): number {
  const { world, nextInputs } = startWallFight(hasGap);
  let slowest = 0;
  let searches = 0;
  while (world.tick < WALL_SECS * TICK_HZ) {
    const inputs = nextInputs();
    slowest = Math.max(
      slowest,
      microsOf(() => tick(world, inputs)),
    );
    const sought = hasGap ? "complete" : "partial";
    searches += listOf(world.events).filter(
      (event) => event.event === "pathResult" && event.result === sought,
    ).length;
  }
  if (searches < 16) throw new Error(`Only ${searches} searches ended in the wall fight.`);
  return slowest;
}

function slowestOf(ticks: number, step: () => void): number {
  return Math.max(...Array.from({ length: ticks }, () => microsOf(step)));
}

/** A run wakes to a docked land, and lays it out, posts its guards and opens its navmesh. The worst land counts. */
function docking(): number {
  const content = withNavmeshes(shippedContent());
  const times = Object.keys(content.lands).map((startingLand) =>
    repeated((index) => {
      const rules = compileRules({ ...content, tide: content.tide && { ...content.tide, startingLand } });
      const world: World = createWorld(rules, newWorldRecord(rules, `${index}`, "standard", 0));
      return slowestOf(TICK_HZ, () => tick(world, { nowMs: world.nowMs + TICK_MS, moves: [], commands: [] }));
    }),
  );
  return Math.max(...times);
}

/** The tick that ends a second, with 5 players and 15 enemies: it saves, hashes and serialises. */
function journalWrite(): number {
  const fight = recordFight({ enemies: 15, ticks: REPEATS * TICK_HZ });
  const world = fight.start();
  const store = {
    rowBytes: 1_000_000,
    readJournal() {},
    writeJournal: (rows: object) => void structuredClone(rows),
  };
  const journal = new Journal(
    newContext({ rules: fight.rules, store, clock: { now: Date.now } } as unknown as Dependencies),
  );
  journal.begin(world);
  return repeated(() =>
    slowestOf(TICK_HZ, () => {
      const inputs = fight.inputs[world.tick] as TickInputs;
      journal.noteInputs(world, inputs);
      tick(world, inputs);
      journal.noteOutcome(world);
    }),
  );
}

/** 200 tactical NPCs notice the players at once, and those behind pillars all ask for a path. */
function pathBurst(): number {
  const fight = recordFight({ enemies: 200, ticks: 20 * TICK_HZ, types: TACTICAL_TYPES });
  return repeated(() => slowestOf(2 * TICK_HZ, playerOf(fight)));
}
