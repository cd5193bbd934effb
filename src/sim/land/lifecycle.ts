// Lands follow the tide's edges. The tide step notices an edge; what must wait for the drain, it flags.

import { freeze } from "../combat/enemy-phases.ts";
import { arriveHome } from "../combat/life.ts";
import { emit } from "../events.ts";
import { MAX_DOCKS } from "../ids.ts";
import type { TickInputs } from "../inputs.ts";
import { pointFrom } from "../math/vector.ts";
import { type Tide, tideAt } from "../tide/tide.ts";
import { type Visit, visitOn } from "../tide/visit.ts";
import { compileSite, type Land, type World } from "../world.ts";
import { crossIfAtDock } from "./crossing.ts";
import { learnRecipes, recordDocking } from "./registry.ts";

/** The latest time that a `Date` can hold. */
const END_OF_TIME = 8.64e15;

export function advanceTide(world: World, inputs: TickInputs): void {
  // A clock that steps back must not bring a land back with it.
  if (inputs.nowMs > world.nowMs) world.nowMs = inputs.nowMs;
  if (world.nowMs >= world.nextTideEdgeMs) followTides(world);
}

function followTides(world: World): void {
  world.nextTideEdgeMs = END_OF_TIME;
  for (let dock = 0; dock < MAX_DOCKS; dock++) {
    const tide = tideFor(world, dock);
    const land = world.lands[dock];
    if (tide) world.nextTideEdgeMs = Math.min(world.nextTideEdgeMs, tide.changesAt);
    if (land) follow(world, land, tide);
    else if (tide) bringIn(world, dock, tide);
  }
  // The content may have gained recipes since the last run, even if no land is docked now.
  learnRecipes(world);
}

function tideFor(world: World, dock: number): Tide | undefined {
  if (world.stage.pinnedLand === null) {
    return dock < world.rules.content.home.docks.length ? tideAt(world.record, dock, world.nowMs) : undefined;
  }
  const never = { closesAt: END_OF_TIME, goneAt: END_OF_TIME, changesAt: END_OF_TIME };
  return dock === 0 ? { status: "docked", cycle: 0, opensAt: world.record.createdAtMs, ...never } : undefined;
}

function bringIn(world: World, dock: number, tide: Tide): void {
  const visit = visitOn(world.rules, world.record, dock, tide);
  if (!visit) return;
  const land: Land = {
    ...visit,
    template: world.stage.pinnedLand ?? visit.template,
    closing: false,
    expired: false,
    guardsDue: false,
    nextEnemyIndex: 0,
  };
  world.lands[dock] = land;
  world.sites[dock] = compileSite(world.rules, land);
  if (land.status === "arriving") announce(world, "landArriving", land);
  if (land.status === "docked") activate(world, land);
}

function follow(world: World, land: Land, tide: Tide | undefined): void {
  const status = tide?.cycle === land.cycle ? tide.status : "absent";
  if (land.status === "arriving" && status === "docked") activate(world, land);
  if (status === "leaving" || status === "absent") {
    land.closing = land.status === "docked";
    land.status = "leaving";
    land.expired = status === "absent";
  }
}

function activate(world: World, land: Land): void {
  land.status = "docked";
  land.guardsDue = world.stage.guards;
  announce(world, "landDocked", land);
  recordDocking(world, land);
  // A crossing follows a move, and whoever has waited at the end of the pier has none left to make.
  for (const player of world.players) if (player.presence === "present") crossIfAtDock(world, player);
}

/** Carries everyone home, connected or not, and stills the guards. */
export function closeLands(world: World): void {
  for (const land of world.lands) {
    if (!land?.closing) continue;
    land.closing = false;
    announce(world, "landClosed", land);
    const { home } = world.rules.content;
    const depositPoint = pointFrom(home.docks[land.dock]?.depositPoint ?? home.spawn);
    for (const player of world.players) {
      if (player.dock !== land.dock) continue;
      emit(world.events, "deposited").player = player.id;
      arriveHome(world, player, depositPoint);
    }
    for (const enemy of world.enemies) if (enemy.dock === land.dock) freeze(world, enemy);
  }
}

export function tearDownLands(world: World): void {
  for (const land of world.lands) if (land?.expired) tearDown(world, land);
}

function tearDown(world: World, land: Land): void {
  for (const enemy of world.enemies) if (enemy.dock === land.dock) world.npcs.delete(enemy.id);
  world.enemies = world.enemies.filter((enemy) => enemy.dock !== land.dock);
  world.lands[land.dock] = null;
  world.sites[land.dock] = null;
  announce(world, "landGone", land);
  // The next land may be due in this very tick.
  const tide = tideFor(world, land.dock);
  if (tide) bringIn(world, land.dock, tide);
}

function announce(world: World, name: `land${"Arriving" | "Docked" | "Closed" | "Gone"}`, land: Visit): void {
  const event = emit(world.events, name);
  event.dock = land.dock;
  event.template = land.template;
  event.cycle = land.cycle;
}
