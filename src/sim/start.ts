// How a run begins, and begins again.

import { resetPlayer } from "./combat/downed.ts";
import type { Definitions } from "./core/definitions/index.ts";
import { removeEnemies } from "./core/entities.ts";
import { emit } from "./core/events.ts";
import { emptyWorld, type World, type WorldRecord } from "./core/world.ts";
import { learnRecipes } from "./modules/crafting/craft.ts";
import { resetPets } from "./modules/pets/bodies.ts";
import { isLand, resetLands, startTide, type TideStage } from "./modules/tide/lands.ts";
import { resetDoors } from "./objects/doors.ts";
import { resetPickups } from "./objects/pickups.ts";
import { placeSpawns } from "./objects/spawns.ts";
import { startScript } from "./script/handlers.ts";

/** Starts a run. Its first tick opens whatever areas its modules have by then. */
export function createWorld(rules: Definitions, record: WorldRecord, stage?: TideStage): World {
  const world = emptyWorld(rules, record);
  startTide(world, stage);
  // With a tide, its first turn does this.
  if (!world.tide) learnRecipes(world);
  populate(world);
  startScript(world);
  return world;
}

/** Puts enemies and objects back as they began, and the players at the start. Bags, classes and stats stay as they are. */
export function resetRun(world: World): void {
  emit(world.events, "runReset");
  removeEnemies(world, () => true);
  world.teams = world.rules.teams;
  world.summons.count = 0;
  world.projectiles.count = 0;
  for (const area of world.areas) {
    if (!area) continue;
    resetDoors(area);
    resetPickups(area);
  }
  world.objectChanges++;
  for (const player of world.players) resetPlayer(world, player);
  resetPets(world);
  resetLands(world);
  populate(world);
}

/** The tide fills its own lands, as each docks. */
function populate(world: World): void {
  for (const area of world.areas) if (area && !isLand(area)) placeSpawns(world, area);
}
