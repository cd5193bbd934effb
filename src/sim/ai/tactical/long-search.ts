// A search that goes on over ticks. The world holds only what it was asked and how much work it has had. Its open
// list is a cache, which a restored world rebuilds by doing that work again.

import type { Area, Door } from "../../core/area.ts";
import type { LongSearch } from "../../core/blackboard.ts";
import type { TacticalNpc } from "../../core/entity.ts";
import type { World } from "../../core/world.ts";
import { setDoors } from "../../map/doorways.ts";
import { type Ground, groundOf } from "../../map/navmesh/ground.ts";
import { PathSearch } from "../../map/navmesh/path.ts";
import { point } from "../../math/vector.ts";

interface Paused {
  readonly search: PathSearch;
  readonly area: Area;
  /** With the doors as they stood when it began. To start again at each change, it might never end. */
  readonly ground: Ground;
}

const paused = new WeakMap<LongSearch, Paused>();
/** Most searches end on the tick that they begin, so one set of buffers serves them all. */
let spare: PathSearch | undefined;

export function borrowSearch(): PathSearch {
  const search = spare ?? new PathSearch();
  spare = undefined;
  return search;
}

export function returnSearch(search: PathSearch): void {
  spare = search;
}

/** Keeps a search for `route.wanted` that has begun on this tick, and has not ended. */
export function pauseSearch(world: World, npc: TacticalNpc, search: PathSearch): void {
  const { area } = npc;
  const { route } = npc.blackboard;
  route.search = {
    from: point(npc.x, npc.y),
    goal: point(route.wanted.x, route.wanted.y),
    shutDoors: area.doors.flatMap((door, index) => (door.open ? [] : [index])),
    work: search.work.done,
  };
  paused.set(route.search, { search, area, ground: groundAsItStood(world, area, route.search) });
}

/** Gives it this much more work. Returns the search if it has ended, which is then the caller's to return. */
export function resumeSearch(
  world: World,
  npc: TacticalNpc,
  saved: LongSearch,
  work: number,
): PathSearch | undefined {
  const cached = paused.get(saved);
  const { search, ground } = cached?.area === npc.area ? cached : rebuild(world, npc, saved);
  const hasEnded = search.advance(ground, saved.work + work);
  saved.work = search.work.done;
  if (!hasEnded) return undefined;
  paused.delete(saved);
  return search;
}

export function doorsChangedSince({ doors }: Area, { shutDoors }: LongSearch): Door[] {
  const shut = new Set(shutDoors);
  return doors.filter((door, index) => door.open === shut.has(index));
}

function rebuild(world: World, { area, radius }: TacticalNpc, saved: LongSearch): Paused {
  const rebuilt = { search: borrowSearch(), area, ground: groundAsItStood(world, area, saved) };
  rebuilt.search.begin(rebuilt.ground, { x: saved.from.x, y: saved.from.y, radius }, saved.goal);
  paused.set(saved, rebuilt);
  return rebuilt;
}

function groundAsItStood(world: World, area: Area, { shutDoors }: LongSearch): Ground {
  const ground = groundOf(area, world.rules.navmeshes);
  if (area.doors.length === 0) return ground;
  const terrain = { ...area.terrain, cells: area.terrain.cells.slice(), opaque: area.terrain.opaque.slice() };
  const shut = new Set(shutDoors.map((index) => area.doors[index]));
  setDoors(terrain, area.doors, (door) => shut.has(door), undefined);
  return { terrain, navmesh: ground.navmesh };
}
