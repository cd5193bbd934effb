// The tide's state. Each land in sight is an area, and each dock a pair of portals between that and home.

import { type Area, newArea, ownPortals, type Portal } from "../../core/area.ts";
import { removeEnemies } from "../../core/entities.ts";
import type { Entity } from "../../core/entity.ts";
import { isInLane, npcId } from "../../core/ids.ts";
import type { World } from "../../core/world.ts";
import { pointFrom } from "../../math/vector.ts";
import {
  type Dock,
  HOME,
  type LandDefinition,
  landName,
  MAX_DOCKS,
  type TideDefinitions,
} from "./definitions.ts";
import { findDocking, hasReached } from "./dockings.ts";
import { type Layout, visitLayout } from "./layout.ts";
import type { Visit } from "./visit.ts";

declare module "../../core/world.ts" {
  interface World {
    tide?: TideState;
  }
}

/** How a scenario departs from a real run. */
export interface TideStage {
  /** A land that stays at the first dock, in place of the tide. */
  pinnedLand: string | null;
  guards: boolean;
}

export interface TideState extends TideStage {
  readonly definitions: TideDefinitions;
  /** By dock. */
  readonly lands: (Land | null)[];
  /** The tide has nothing to do before this time. */
  nextEdgeMs: number;
}

export interface Land extends Visit {
  readonly layout: Layout;
  readonly area: Area;
  // The tide's step raises these, and the same tick acts on them as it resolves.
  closing: boolean;
  expired: boolean;
  guardsDue: boolean;
}

export interface SavedTide extends TideStage {
  nextEdgeMs: number;
  lands: Visit[];
}

const REAL_RUN: TideStage = { pinnedLand: null, guards: true };
const NO_LANDS: readonly null[] = [];

export function startTide(world: World, { pinnedLand, guards } = REAL_RUN): void {
  const definitions = world.rules.tide;
  if (!definitions) return;
  const lands = Array.from({ length: MAX_DOCKS }, () => null);
  world.tide = { definitions, pinnedLand, guards, lands, nextEdgeMs: world.record.createdAtMs };
}

export function saveTide({ tide }: World): SavedTide | undefined {
  if (!tide) return undefined;
  const { pinnedLand, guards, nextEdgeMs } = tide;
  return {
    pinnedLand,
    guards,
    nextEdgeMs,
    lands: tide.lands.flatMap((land) => (land ? [visitOf(land)] : [])),
  };
}

export function restoreTide(world: World, saved: SavedTide | undefined): void {
  startTide(world, saved);
  if (!world.tide || !saved) return;
  world.tide.nextEdgeMs = saved.nextEdgeMs;
  for (const visit of saved.lands) addLand(world, world.tide, visit);
}

/** For a run that goes on under changed content. Throws if one of its lands has lost its dock. */
export function carryTideOver({ tide, nowMs }: World): void {
  if (!tide) return;
  if (tide.lands.some((land) => land && land.dock >= tide.definitions.home.docks.length))
    throw new Error("A dock is gone.");
  // The content may have gained a dock or a recipe.
  tide.nextEdgeMs = nowMs;
}

export function addLand(world: World, tide: TideState, visit: Visit): Land {
  const { dock, cycle, status } = visit;
  const layout = visitLayout(tide.definitions, visit);
  const { objects, walkable } = tide.definitions.lands.get(visit.template) as LandDefinition;
  const definition = {
    name: landName(dock),
    rows: walkable,
    objects,
    // Guards keep to their rounds, to be seen from home's shore.
    neverSleeps: true,
    safe: false,
    heals: false,
    allowsCrafting: false,
  };
  const index = dock - HOME;
  const area = newArea(definition, index, { firstId: npcId(index, 0), nextIndex: 0 }, cycle);
  area.open = status === "docked";
  const land = { ...visitOf(visit), layout, area, closing: false, expired: false, guardsDue: false };
  tide.lands[dock] = land;
  world.areas[area.index] = area;
  linkDocks(world, tide);
  return land;
}

export function removeLand(world: World, tide: TideState, { dock, area }: Land): void {
  // One that a script has taken elsewhere goes too, because the next land will give out its id again.
  removeEnemies(world, (enemy) => enemy.area === area || isInLane(area.numbering, enemy.id));
  tide.lands[dock] = null;
  world.areas[area.index] = null;
  linkDocks(world, tide);
}

function linkDocks(world: World, { lands, definitions }: TideState): void {
  const home = areaAtDock(world, HOME);
  const portal = (from: Dock, to: Dock, { name }: Area): Portal => ({
    ...pointFrom(from.at),
    rect: null,
    radius: definitions.crossingRadius,
    to: { area: name, ...pointFrom(to.depositPoint) },
    party: false,
  });
  home.portals = ownPortals(home);
  for (const land of lands) {
    const homeDock = land && definitions.home.docks[land.dock];
    const landDock = land?.layout.docks[0];
    if (!homeDock || !landDock) continue;
    home.portals = [...home.portals, portal(homeDock, landDock, land.area)];
    land.area.portals = [...ownPortals(land.area), portal(landDock, homeDock, home)];
  }
  world.objectChanges++;
}

/** For a run's reset, which has removed every enemy. */
export function resetLands(world: World): void {
  for (const land of landsOf(world)) if (land?.status === "docked") land.guardsDue = true;
}

function visitOf({ dock, cycle, template, variation, status, opensAt, closesAt, goneAt }: Visit): Visit {
  return { dock, cycle, template, variation, status, opensAt, closesAt, goneAt };
}

/** By dock. */
export function landsOf({ tide }: World): readonly (Land | null)[] {
  return tide?.lands ?? NO_LANDS;
}

export function isLand({ index }: Area): boolean {
  return index + HOME >= 0 && index + HOME < MAX_DOCKS;
}

/** `HOME` for a body that is on none of the tide's lands. */
export function dockOf({ area }: Entity): number {
  return isLand(area) ? area.index + HOME : HOME;
}

/** As users see it: `null` off the tide's lands. */
export function shownDock(body: Entity): number | null {
  return isLand(body.area) ? dockOf(body) : null;
}

export function isDocked(world: World, dock: number): boolean {
  return world.areas[dock - HOME]?.open ?? false;
}

export function areaAtDock(world: World, dock: number): Area {
  const area = world.areas[dock - HOME];
  if (!area) throw new Error(`No land lies at dock ${dock}.`);
  return area;
}

/** An enemy is called by its type and its index, as in "rusher#3". Each land counts its own, so the others say where. */
export function guardName({ tide }: World, enemy: Entity): string {
  const where = isLand(enemy.area) ? dockOf(enemy) : enemy.area.name;
  return `${enemy.type.id}#${enemy.index}${tide && where !== 0 ? `@${where}` : ""}`;
}

/** The tide's invariant that does not hold, if there is one. */
export function tideFault(world: World): string | undefined {
  for (const land of landsOf(world)) {
    if (land && land.area.open !== (land.status === "docked"))
      return `has ${land.template} open or shut against the tide`;
    if (land?.status !== "docked") continue;
    if (!hasReached(world.record, land) || !world.record.knownLands.includes(land.template))
      return `has docked ${land.template} unrecorded`;
    const harvested = findDocking(world.record, land)?.harvested ?? [];
    if (harvested.some((taken, index) => taken > (land.layout.nodes[index]?.units ?? 0)))
      return `has taken more from a node of ${land.template} than it held`;
  }
  return undefined;
}
