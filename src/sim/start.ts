import type { Definitions } from "./core/definitions/index.ts";
import { emptyWorld, type World, type WorldRecord } from "./core/world.ts";
import { startTide, type TideStage } from "./modules/tide/lands.ts";

/** Starts a run. Its first tick opens whatever areas its modules have by then. */
export function createWorld(rules: Definitions, record: WorldRecord, stage?: TideStage): World {
  const world = emptyWorld(rules, record);
  startTide(world, stage);
  return world;
}
