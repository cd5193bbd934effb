// A map as a run begins, before anybody has joined. The sim itself lays it out.

import type { Rules } from "../../../src/content/rules.ts";
import { newDeltaEncoder } from "../../../src/protocol/delta-encoder.ts";
import { type Inspection, inspect } from "../../../src/protocol/inspection.ts";
import { takeEvents } from "../../../src/scenario/events.ts";
import { describeEvent } from "../../../src/scenario/timeline.ts";
import { clearEvents } from "../../../src/sim/core/events.ts";
import type { World } from "../../../src/sim/core/world.ts";
import { msFromSecs } from "../../../src/sim/math/time.ts";
import { templateFor } from "../../../src/sim/modules/tide/clock.ts";
import { landName } from "../../../src/sim/modules/tide/definitions.ts";
import { landsOf } from "../../../src/sim/modules/tide/lands.ts";
import type { Layout } from "../../../src/sim/modules/tide/layout.ts";
import { newWorldRecord } from "../../../src/sim/record.ts";
import { createWorld } from "../../../src/sim/start.ts";
import { despawnAndSpawn, openAndCloseAreas, runScripts } from "../../../src/sim/tick.ts";
import type { GameMap } from "./catalogue.ts";

export interface Preview {
  inspection: Inspection;
  /** The area of the inspection that the map is. */
  area: string;
  /** A sentence for each handler that failed as the run began. */
  failures: string[];
  /** `cycle` is the one in which the first dock gets it, or nothing for a land that the tide never brings. */
  land?: { layout: Layout; cycle: number | undefined };
}

/** A land is as a session with this seed finds it, on its nth visit to the first dock. */
export function previewOf(rules: Rules, { kind, id }: GameMap, seed: string, visit: number): Preview {
  const record = newWorldRecord(rules, seed, "standard", 0);
  if (kind === "area" || !rules.tide) return begin(rules, createWorld(rules, record), id);
  const { pool, startingLand } = rules.tide;
  // Each round of the tide brings every land of the pool once.
  const round = pool.map((_, place) => (visit - 1) * pool.length + place);
  const cycle = round.find((each) => templateFor(seed, 0, each, pool, startingLand) === id);
  const world = createWorld(rules, record, { pinnedLand: cycle === undefined ? id : null, guards: true });
  const periodMs = msFromSecs(record.pace.windowSecs) + msFromSecs(record.pace.absentSecs);
  world.nowMs = (cycle ?? 0) * periodMs;
  const preview = begin(rules, world, landName(0));
  return { ...preview, land: { layout: landsOf(world)[0]?.layout as Layout, cycle } };
}

/** Runs the parts of a first tick that put things in place, and none that moves them. */
function begin(rules: Rules, world: World, area: string): Preview {
  // As a tick does. The listeners' share of these has been kept for them already.
  clearEvents(world.events);
  openAndCloseAreas(world);
  despawnAndSpawn(world);
  runScripts(world, []);
  const failures = takeEvents({ world, names: new Map() })
    .filter(({ event }) => event === "gameFailed")
    .map((event) => `As a run begins with nobody in it, ${describeEvent(event)}`);
  const inspection = inspect(world, newDeltaEncoder(rules));
  const view = {
    ...inspection.view,
    lands: inspection.view.lands.filter(({ dock }) => landName(dock) === area),
    enemies: inspection.view.enemies.filter((enemy) => enemy.area === area),
  };
  return { inspection: { ...inspection, view }, area, failures: [...new Set(failures)] };
}
