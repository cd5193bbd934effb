// Firing projectiles, and flying them. Each tick's flight is swept against walls and bodies, so no speed skips either.

import type { Ability } from "../core/definitions/ability.ts";
import { entityById } from "../core/entities.ts";
import { type Aiming, type Entity, isStanding } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { findNear, PLAYERS } from "../core/neighbours.ts";
import { add, holds, itemAt, type Pool } from "../core/pool.ts";
import {
  distanceFlown,
  MAX_PROJECTILES,
  newProjectile,
  type Projectile,
  turnToAim,
} from "../core/projectile.ts";
import type { World } from "../core/world.ts";
import { castRay, hasLineOfSight } from "../map/line-of-sight.ts";
import { copyPoint, distanceToTouch, type Point, point, pointAlong } from "../math/vector.ts";
import { strengthOf } from "./damage.ts";
import { groupsReached, queueHit, queueLanding } from "./hit.ts";

const start = point();
const middle = point();
const contact = point();

/** They first fly in the next step of flight. */
export function fireProjectiles(world: World, caster: Entity, ability: Ability, aiming: Aiming): void {
  for (const bearing of ability.volley) {
    const projectile = takeRecord(world, caster, ability);
    projectile.id = ++world.projectileCount;
    projectile.owner = caster.id;
    projectile.ownerType = caster.type;
    projectile.ability = ability;
    projectile.reaches = groupsReached(caster, ability);
    projectile.hostile = !ability.harmless && (projectile.reaches & PLAYERS) !== 0;
    projectile.serial = ability.auto ? 0 : (caster.client?.castSerial ?? 0);
    projectile.area = caster.area;
    copyPoint(projectile.from, caster);
    turnToAim(projectile.direction, bearing, aiming.direction);
    projectile.firedTick = world.tick;
    projectile.boost = aiming.boost;
    projectile.strength = strengthOf(world, caster);
    projectile.hitsLeft = 1 + ability.pierce;
    projectile.passed.count = 0;
  }
}

function takeRecord({ projectiles }: World, { type, area }: Entity, ability: Ability): Projectile {
  const { items } = projectiles;
  if (projectiles.count === MAX_PROJECTILES) items.push(items.shift() as Projectile);
  else if (projectiles.count++ === items.length) items.push(newProjectile(type, ability, area));
  return itemAt(projectiles, projectiles.count - 1);
}

/** Hits are queued, in the order in which each projectile meets its bodies. */
export function flyProjectiles(world: World): void {
  const { projectiles } = world;
  let kept = 0;
  for (let i = 0; i < projectiles.count; i++) {
    const projectile = itemAt(projectiles, i);
    if (!fly(world, projectile)) continue;
    // A swap, so that the records of the spent are kept to be used again.
    projectiles.items[i] = itemAt(projectiles, kept);
    projectiles.items[kept++] = projectile;
  }
  projectiles.count = kept;
}

/** False if it has ended. */
function fly(world: World, projectile: Projectile): boolean {
  const { ability, area, direction } = projectile;
  if (!area.open || !area.awake) return false;
  const age = world.tick - projectile.firedTick;
  if (age === 0) return true;
  const flown = distanceFlown(ability, age - 1);
  const goal = distanceFlown(ability, age);
  pointAlong(start, projectile.from, direction, flown);
  const length = castRay(area.terrain, start, direction, goal - flown);
  pointAlong(middle, start, direction, length / 2);
  const reach = Math.ceil(length / 2 + ability.radius + world.rules.widestRadius);
  const bodies = findNear(world, area, middle, reach, projectile.reaches);
  if (bodies.count > 0) hitInTurn(world, projectile, start, length, bodies);
  return projectile.hitsLeft > 0 && length === goal - flown && goal < ability.range;
}

function hitInTurn(
  world: World,
  projectile: Projectile,
  from: Point,
  length: number,
  bodies: Pool<Entity>,
): void {
  const { ability, direction, passed } = projectile;
  const owner = entityById(world, projectile.owner);
  while (projectile.hitsLeft > 0) {
    const body = firstMet(projectile, from, length, bodies);
    if (!body) return;
    // One that is evaded is avoided for good, even if the dash ends while they still overlap.
    add(passed, body.id);
    const hit = queueHit(world, projectile.owner, ability, body);
    const event = emit(world.events, "projectileHit");
    event.source = projectile.owner;
    event.subject = body.id;
    event.ability = ability.id;
    event.evaded = !hit;
    if (!hit) continue;
    hit.boost = owner ? projectile.boost : projectile.boost * projectile.strength;
    copyPoint(hit.direction, direction);
    if (projectile.hitsLeft-- > ability.pierce && owner) queueLanding(world, owner, ability);
  }
}

/** Ties go to the first. Bodies that it does not meet are dropped from the pool, so a long pierce stays cheap. */
function firstMet(
  projectile: Projectile,
  from: Point,
  length: number,
  bodies: Pool<Entity>,
): Entity | undefined {
  const { ability, area, direction } = projectile;
  let first: Entity | undefined;
  let least = Infinity;
  let kept = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    const along = distanceToTouch(from, direction, body, ability.radius + body.radius);
    if (along > length || !isInTheWay(projectile, body)) continue;
    // Only its centre meets walls, so its edge could otherwise reach through one.
    pointAlong(contact, from, direction, along);
    if (!hasLineOfSight(area.terrain, contact, body)) continue;
    bodies.items[kept++] = body;
    if (along >= least) continue;
    first = body;
    least = along;
  }
  bodies.count = kept;
  return first;
}

function isInTheWay({ owner, ability, passed }: Projectile, body: Entity): boolean {
  return (
    body.id !== owner && !holds(passed, body.id) && (isStanding(body) || ability.intents.includes("revive"))
  );
}
