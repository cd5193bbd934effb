import type { Area } from "../core/area.ts";
import { type Entity, isPlayer, type Player } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { markStart, rehash } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { moveOutOfWalls } from "../map/footing.ts";
import { isInWall, sweep } from "../map/mover.ts";
import { copyPoint, type Point, point } from "../math/vector.ts";

/** The host's word on where a body is. If that is in a wall, it goes to the nearest ground. */
export function teleport(world: World, body: Entity, area: Area, to: Point): void {
  const left = body.area;
  body.area = area;
  area.stirredTick = world.tick;
  copyPoint(body, to);
  if (isInWall(area.terrain, body)) moveOutOfWalls(area.terrain, body);
  rehash(world.spatialHash, body);
  markStart(world.spatialHash, body);
  if (!isPlayer(body)) {
    world.isAwakeListStale ||= area.awake !== left.awake;
    return;
  }
  overrule(body);
  body.client.owedKnockback.left = 0;
  if (area === left) return;
  const event = emit(world.events, "areaEntered");
  event.player = body.id;
  event.area = area.name;
}

/** Makes a client take the host's position. The new epoch voids every move that it has in flight. */
export function overrule({ client }: Player): void {
  client.epoch++;
  client.displaced = false;
}

const NO_STEP = point();

/** Moves a body clear of any wall that it overlaps. */
export function settle(world: World, body: Entity): void {
  sweep(body.area.terrain, body, NO_STEP);
  rehash(world.spatialHash, body);
}

/** As `settle`, for a body that may be deep in a wall. */
export function findFooting(world: World, body: Entity): void {
  moveOutOfWalls(body.area.terrain, body);
  rehash(world.spatialHash, body);
}
