// Lands follow the tide's edges. The tide's step notices an edge, and flags what must wait for the end of the tick.

import { freeze } from "../../combat/death.ts";
import { arrive } from "../../combat/downed.ts";
import { emit } from "../../core/events.ts";
import type { World } from "../../core/world.ts";
import { pointFrom } from "../../math/vector.ts";
import { enterPortal } from "../../objects/portals.ts";
import { placeSpawns } from "../../objects/spawns.ts";
import { type Tide, tideAt } from "./clock.ts";
import { HOME, MAX_DOCKS } from "./definitions.ts";
import { recordDocking } from "./dockings.ts";
import { composeGuards, placeGuards } from "./guards.ts";
import { addLand, areaAtDock, type Land, removeLand, type TideState } from "./lands.ts";
import { type Visit, visitOn } from "./visit.ts";

/** The latest time that a `Date` can hold. */
const END_OF_TIME = 8.64e15;

/** True if the tide has reached an edge. Players that this takes across a dock have their teleports queued. */
export function advanceTide(world: World): boolean {
  const { tide } = world;
  if (!tide || world.nowMs < tide.nextEdgeMs) return false;
  tide.nextEdgeMs = END_OF_TIME;
  for (let dock = 0; dock < MAX_DOCKS; dock++) {
    const now = tideFor(world, tide, dock);
    const land = tide.lands[dock];
    if (now) tide.nextEdgeMs = Math.min(tide.nextEdgeMs, now.changesAt);
    if (land) follow(world, land, now);
    else if (now) bringIn(world, tide, dock, now);
  }
  crossNewDocks(world, tide);
  return true;
}

function tideFor(world: World, { pinnedLand, definitions }: TideState, dock: number): Tide | undefined {
  if (pinnedLand === null)
    return dock < definitions.home.docks.length ? tideAt(world.record, dock, world.nowMs) : undefined;
  const never = { closesAt: END_OF_TIME, goneAt: END_OF_TIME, changesAt: END_OF_TIME };
  return dock === 0 ? { status: "docked", cycle: 0, opensAt: world.record.createdAtMs, ...never } : undefined;
}

function bringIn(world: World, tide: TideState, dock: number, now: Tide): void {
  const visit = visitOn(tide.definitions, world.record, dock, now);
  if (!visit) return;
  const land = addLand(world, tide, { ...visit, template: tide.pinnedLand ?? visit.template });
  if (land.status === "arriving") announce(world, "landArriving", land);
  if (land.status === "docked") activate(world, land);
}

function follow(world: World, land: Land, now: Tide | undefined): void {
  const status = now?.cycle === land.cycle ? now.status : "absent";
  if (land.status === "arriving" && status === "docked") activate(world, land);
  if (status === "leaving" || status === "absent") {
    land.closing = land.status === "docked";
    land.status = "leaving";
    land.area.open = false;
    land.expired = status === "absent";
  }
}

function activate(world: World, land: Land): void {
  land.status = "docked";
  land.area.open = true;
  land.guardsDue = true;
  announce(world, "landDocked", land);
  recordDocking(world, land);
}

/** A crossing follows a move, and whoever has waited at the end of the pier has none left to make. */
function crossNewDocks(world: World, { lands }: TideState): void {
  if (!lands.some((land) => land?.guardsDue)) return;
  for (const player of world.players)
    if (player.client.presence === "present") enterPortal(world, player, player);
}

/** Carries everyone home from a land that has closed in this tick, connected or not, and stills its guards. */
export function emptyClosedLands(world: World): void {
  const { tide } = world;
  if (!tide) return;
  for (const land of tide.lands) {
    if (!land?.closing) continue;
    land.closing = false;
    announce(world, "landClosed", land);
    const { home } = tide.definitions;
    const depositPoint = pointFrom(home.docks[land.dock]?.depositPoint ?? home.spawn);
    for (const player of world.players) {
      if (player.area !== land.area) continue;
      emit(world.events, "deposited").player = player.id;
      arrive(world, player, areaAtDock(world, HOME), depositPoint);
    }
    for (const enemy of world.enemies) if (enemy.area === land.area) freeze(world, enemy);
  }
}

/** Removes the lands whose grace has ended. True if there was one, and then it queues as `advanceTide` does. */
export function tearDownLands(world: World): boolean {
  const { tide } = world;
  if (!tide) return false;
  let any = false;
  for (const land of tide.lands) {
    if (!land?.expired) continue;
    any = true;
    removeLand(world, tide, land);
    announce(world, "landGone", land);
    // The next land may be due in this very tick.
    const now = tideFor(world, tide, land.dock);
    if (now) bringIn(world, tide, land.dock, now);
  }
  if (any) crossNewDocks(world, tide);
  return any;
}

/** Puts the guards, and those of its spawn objects, on each land that has docked in this tick. */
export function spawnGuards(world: World): void {
  const { tide } = world;
  if (!tide) return;
  for (const land of tide.lands) {
    if (!land?.guardsDue) continue;
    land.guardsDue = false;
    if (tide.guards)
      placeGuards(world, land.area, composeGuards(world.rules, tide.definitions, land, land.layout));
    placeSpawns(world, land.area);
  }
}

function announce(world: World, name: `land${"Arriving" | "Docked" | "Closed" | "Gone"}`, land: Visit): void {
  const event = emit(world.events, name);
  event.dock = land.dock;
  event.template = land.template;
  event.cycle = land.cycle;
}
