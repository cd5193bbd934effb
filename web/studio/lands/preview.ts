import type { Rules } from "../../../src/content/rules.ts";
import { newDeltaEncoder } from "../../../src/protocol/delta-encoder.ts";
import { type Inspection, inspect } from "../../../src/protocol/inspection.ts";
import { msFromSecs } from "../../../src/sim/math/time.ts";
import { templateFor } from "../../../src/sim/modules/tide/clock.ts";
import { type Land, landsOf } from "../../../src/sim/modules/tide/lands.ts";
import type { Layout } from "../../../src/sim/modules/tide/layout.ts";
import { newWorldRecord } from "../../../src/sim/record.ts";
import { createWorld } from "../../../src/sim/start.ts";
import { despawnAndSpawn, openAndCloseAreas } from "../../../src/sim/tick.ts";

interface Preview {
  inspection: Inspection;
  layout: Layout;
  /** The cycle in which the first dock gets it, or nothing for a land that the tide never brings. */
  cycle: number | undefined;
}

/** A land as a session with this seed finds it, on its nth visit to the first dock. The sim itself lays it out. */
export function previewOf(rules: Rules, land: string, seed: string, visit: number): Preview {
  const record = newWorldRecord(rules, seed, "standard", 0);
  const { pool, startingLand } = rules.tide ?? { pool: [], startingLand: land };
  // Each round of the tide brings every land of the pool once.
  const round = pool.map((_, place) => (visit - 1) * pool.length + place);
  const cycle = round.find((each) => templateFor(seed, 0, each, pool, startingLand) === land);
  const world = createWorld(rules, record, { pinnedLand: cycle === undefined ? land : null, guards: true });
  const periodMs = msFromSecs(record.pace.windowSecs) + msFromSecs(record.pace.absentSecs);
  world.nowMs = (cycle ?? 0) * periodMs;
  openAndCloseAreas(world);
  despawnAndSpawn(world);
  const inspection = inspect(world, newDeltaEncoder(rules));
  const { lands, enemies } = inspection.view;
  const view = {
    ...inspection.view,
    lands: lands.filter(({ dock }) => dock === 0),
    enemies: enemies.filter(({ dock }) => dock === 0),
  };
  return { inspection: { ...inspection, view }, layout: (landsOf(world)[0] as Land).layout, cycle };
}
