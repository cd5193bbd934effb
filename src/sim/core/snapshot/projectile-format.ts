// The projectiles in flight, in the order in which a snapshot holds their fields.

import type { Ability } from "../definitions/ability.ts";
import { findArea } from "../places.ts";
import { add, itemAt, listOf } from "../pool.ts";
import { newProjectile, type Projectile } from "../projectile.ts";
import { areaAt, type World } from "../world.ts";
import { type Stream, serializeNumbers, serializePoint } from "./stream.ts";

export function writeProjectiles(stream: Stream, { projectiles, rules }: World): void {
  stream.number(projectiles.count);
  // Hundreds may be in flight, of a few abilities.
  const keys = new Map<Ability, string>();
  for (let i = 0; i < projectiles.count; i++) {
    const projectile = itemAt(projectiles, i);
    const { ownerType, ability, area } = projectile;
    if (!keys.has(ability)) keys.set(ability, flightKey(ability));
    // No enemy's id is empty.
    stream.text(ownerType === rules.player ? "" : ownerType.id);
    stream.text(keys.get(ability) as string);
    stream.text(area.name);
    serializeFlight(stream, projectile);
  }
}

/** Where a projectile is follows from its speed and its range, so with others it would jump, perhaps over a wall. */
function flightKey({ id, shape, speed, range, harmless }: Ability): string {
  return `${shape} ${id} ${speed} ${range} ${harmless}`;
}

/** One whose area the content has lost is left out. So is one whose ability has gone, or would now fly otherwise. */
export function readProjectiles(stream: Stream, world: World): void {
  const { rules } = world;
  for (let left = stream.number(0); left > 0; left--) {
    const [typeId, key, areaName] = [stream.text(""), stream.text(""), stream.text("")];
    const type = typeId === "" ? rules.player : rules.npcTypes.get(typeId);
    const ability = type?.abilities.find((each) => flightKey(each) === key);
    const area = findArea(world, areaName);
    // It must still be read, to reach those that follow it.
    const projectile = newProjectile(
      type ?? rules.player,
      ability ?? rules.swing,
      area ?? areaAt(world, rules.start.area),
    );
    serializeFlight(stream, projectile);
    if (ability && area) add(world.projectiles, projectile);
  }
}

function serializeFlight(stream: Stream, projectile: Projectile): void {
  projectile.id = stream.number(projectile.id);
  projectile.owner = stream.number(projectile.owner);
  projectile.reaches = stream.number(projectile.reaches);
  projectile.hostile = stream.flag(projectile.hostile);
  projectile.serial = stream.number(projectile.serial);
  serializePoint(stream, projectile.from);
  serializePoint(stream, projectile.direction);
  projectile.firedTick = stream.tick(projectile.firedTick);
  projectile.boost = stream.number(projectile.boost, 1);
  projectile.force = stream.number(projectile.force, 1);
  projectile.volley = stream.number(projectile.volley, projectile.id);
  projectile.hasLanded = stream.flag(projectile.hasLanded);
  projectile.hitsLeft = stream.number(projectile.hitsLeft, 1);
  const passed = serializeNumbers(stream, listOf(projectile.passed));
  if (stream.isReading) for (const id of passed) add(projectile.passed, id);
}
