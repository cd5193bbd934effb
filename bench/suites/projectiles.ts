// What projectiles add to each client's frames. Each is fired singly, from a place of its own, which is the dearest way.

import { loadContent } from "../../src/content/load.ts";
import { newDeltaEncoder, nextFrame } from "../../src/protocol/delta-encoder.ts";
import { encodeFrame, type TableChange } from "../../src/protocol/frame.ts";
import { TICK_HZ } from "../../src/sim/math/time.ts";
import type { Figures } from "../measure.ts";
import { endlessContent } from "../work/content.ts";
import { playerOf, recordFight } from "../work/fight.ts";

/** They keep a little over 200 in flight. */
const SHOOTERS = 140;
const WARM_UP_TICKS = 100;
/** It flies through whoever it hits, for a second unless it meets a pillar. */
const SHOT = { shape: "projectile", speed: 10, range: 10, radius: 0.15, pierce: 5, damage: 1 };
const UNCHANGED: TableChange = { removed: [], before: [], rows: [] };

export function projectiles(ticks = 3000): Figures {
  const shipped = endlessContent();
  const attacks = [{ ...SHOT, telegraphMs: 400, activeMs: 20, recoveryMs: 200 }];
  const shooter = { hp: 1_000_000, moveSpeed: 2, preferredRange: 6, interruptible: true, attacks };
  const content = loadContent({ ...shipped, enemies: { ...shipped.enemies, shooter } });
  const fight = recordFight({ enemies: SHOOTERS, ticks: WARM_UP_TICKS + ticks, types: ["shooter"], content });
  const world = fight.start();
  const step = playerOf(fight, world);
  const encoder = newDeltaEncoder(world.rules);
  const { schema } = encoder;
  const place = schema.tables.findIndex(({ name }) => name === "projectiles");
  const total = { bytes: 0, inFlight: 0, fired: 0 };
  for (let tick = -WARM_UP_TICKS; tick < ticks; tick++) {
    step();
    const frame = nextFrame(encoder, world, true);
    if (!frame || tick < 0) continue;
    const { rows, before } = frame.tables[place] as TableChange;
    const without = { ...frame, tables: frame.tables.with(place, UNCHANGED) };
    total.bytes += encodeFrame(schema, frame).length - encodeFrame(schema, without).length;
    total.inFlight += rows.length;
    total.fired += rows.length - before.length;
  }
  return {
    projectileKilobytesPerSec: ((total.bytes / ticks) * TICK_HZ) / 1000,
    projectilesInFlight: total.inFlight / ticks,
    bytesPerProjectile: total.bytes / total.fired,
  };
}
