import type { Rules } from "../../../src/content/rules.ts";
import { newDeltaEncoder } from "../../../src/protocol/delta-encoder.ts";
import { type Inspection, inspect } from "../../../src/protocol/inspection.ts";
import type { Layout } from "../../../src/sim/land/layout.ts";
import { advanceTide } from "../../../src/sim/land/lifecycle.ts";
import { flushSpawns } from "../../../src/sim/land/spawns.ts";
import { msFromSecs } from "../../../src/sim/math/time.ts";
import { newWorldRecord } from "../../../src/sim/record.ts";
import { templateFor } from "../../../src/sim/tide/tide.ts";
import { createWorld, siteAt } from "../../../src/sim/world.ts";

interface Preview {
  inspection: Inspection;
  layout: Layout;
  /** The cycle in which the first dock gets it, or nothing for a land that the tide never brings. */
  cycle: number | undefined;
}

/** A land as a session with this seed finds it, on its nth visit to the first dock. The sim itself lays it out. */
export function previewOf(rules: Rules, land: string, seed: string, visit: number): Preview {
  const record = newWorldRecord(rules, seed, "standard", 0);
  const { pool, tide } = rules;
  // Each round of the tide brings every land of the pool once.
  const round = pool.map((_, place) => (visit - 1) * pool.length + place);
  const cycle = round.find((each) => templateFor(seed, 0, each, pool, tide.startingLand) === land);
  const world = createWorld(rules, record, { pinnedLand: cycle === undefined ? land : null, guards: true });
  const periodMs = msFromSecs(record.pace.windowSecs) + msFromSecs(record.pace.absentSecs);
  advanceTide(world, { nowMs: (cycle ?? 0) * periodMs, moves: [], commands: [] });
  flushSpawns(world);
  const inspection = inspect(world, newDeltaEncoder(rules));
  const { lands, enemies } = inspection.view;
  const view = {
    ...inspection.view,
    lands: lands.filter(({ dock }) => dock === 0),
    enemies: enemies.filter(({ dock }) => dock === 0),
  };
  return { inspection: { ...inspection, view }, layout: siteAt(world, 0).layout, cycle };
}
