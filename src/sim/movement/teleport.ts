import type { Area } from "../core/area.ts";
import { type Entity, isPlayer } from "../core/entity.ts";
import { rehash } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { sweep } from "../map/mover.ts";
import { copyPoint, type Point, point } from "../math/vector.ts";
import { forgiveKnockback } from "./knockback.ts";

/** The host's word on where a body is. A player's new epoch voids every move that their client has in flight. */
export function teleport(world: World, body: Entity, area: Area, to: Point): void {
  body.area = area;
  copyPoint(body, to);
  rehash(world.spatialHash, body);
  if (!isPlayer(body)) return;
  body.client.epoch++;
  forgiveKnockback(body);
}

const NO_STEP = point();

/** Moves a body clear of any wall that it overlaps. */
export function settle(world: World, body: Entity): void {
  sweep(body.area.terrain, body, NO_STEP);
  rehash(world.spatialHash, body);
}
