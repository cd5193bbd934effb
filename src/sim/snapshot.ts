import type { Rules } from "./content/rules.ts";
import { hashText } from "./math/hash.ts";
import { openWorld, type World, type WorldState } from "./world.ts";

/** The state as JSON. Take it between ticks. */
export function saveWorld(world: World): string {
  const { tick, nowMs, record, stage, players, enemies, lands, nextTideEdgeMs, swingCount } = world;
  const state: WorldState = {
    tick,
    nowMs,
    record,
    stage,
    players,
    enemies,
    lands,
    nextTideEdgeMs,
    swingCount,
  };
  return JSON.stringify(state);
}

/** Opens a saved state under the rules that it was saved with. */
export function restoreWorld(rules: Rules, saved: string): World {
  return openWorld(rules, JSON.parse(saved));
}

/** The same on every engine for the same seed and inputs. */
export function hashWorld(world: World): string {
  return hashText(saveWorld(world));
}
