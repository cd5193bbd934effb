// A projectile flies in a straight line at one speed, so where it is follows from where and when it was fired. It is
// not an entity: nothing can hurt, push or target it, and it takes no place in the spatial hash.

import { TICK_SECS } from "../math/time.ts";
import { FRACTION, type Point, point } from "../math/vector.ts";
import type { Area } from "./area.ts";
import type { Ability } from "./definitions/ability.ts";
import type { EntityType } from "./definitions/index.ts";
import { type EntityId, NOBODY } from "./ids.ts";
import { newPool, type Pool } from "./pool.ts";

/** In flight in one session. Beyond it, the oldest ends to make room. */
export const MAX_PROJECTILES = 4000;

export interface Projectile {
  /** They are numbered from 1 in each run. */
  id: number;
  /** It flies on if its owner dies, so it keeps what it needs of them. */
  owner: EntityId;
  ownerType: EntityType;
  ability: Ability;
  /** The groups of the spatial hash that it hits. */
  reaches: number;
  /** It can harm a player. */
  hostile: boolean;
  /** Its owner's number for the cast that fired it, if their client predicted that. Otherwise 0. */
  serial: number;

  area: Area;
  from: Point;
  direction: Point;
  firedTick: number;
  /** Multiplies its damage: its charge, and its owner's power and weapon as it was fired. */
  boost: number;
  /** Multiplies its knockback, as that weapon did. */
  force: number;
  /** The id of the first projectile of its cast, and whether any of those has hit. */
  volley: number;
  hasLanded: boolean;
  /** How many more bodies it can hit. At 0 it is spent. */
  hitsLeft: number;
  /** Those that it has hit, or that have evaded it. */
  passed: Pool<EntityId>;
}

export function newProjectile(ownerType: EntityType, ability: Ability, area: Area): Projectile {
  return {
    id: 0,
    owner: NOBODY,
    ownerType,
    ability,
    reaches: 0,
    hostile: false,
    serial: 0,
    area,
    from: point(),
    direction: point(),
    firedTick: 0,
    boost: FRACTION,
    force: FRACTION,
    volley: 0,
    hasLanded: false,
    hitsLeft: 0,
    passed: newPool(),
  };
}

/** How far one has flown after so many ticks, if nothing has stopped it. */
export function distanceFlown({ speed, range }: Pick<Ability, "speed" | "range">, ticks: number): number {
  return Math.max(0, Math.min(range, speed * TICK_SECS * ticks));
}

/** Writes the way that one projectile of a volley flies: its own bearing, turned to the aim. */
export function turnToAim(out: Point, bearing: Point, aim: Point): void {
  out.x = aim.x * bearing.x - aim.y * bearing.y;
  out.y = aim.x * bearing.y + aim.y * bearing.x;
}
