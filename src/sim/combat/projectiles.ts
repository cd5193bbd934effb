// Firing projectiles, and what becomes of them. projectile-sweep.ts finds what each meets on its way.

import type { Ability } from "../core/definitions/ability.ts";
import { entityById } from "../core/entities.ts";
import type { Aiming, Entity } from "../core/entity.ts";
import { emit } from "../core/events.ts";
import { PLAYERS } from "../core/neighbours.ts";
import { add, itemAt, type Pool } from "../core/pool.ts";
import { MAX_PROJECTILES, newProjectile, type Projectile, turnToAim } from "../core/projectile.ts";
import { markStarts, measureLongestStride } from "../core/spatial-hash.ts";
import type { World } from "../core/world.ts";
import { copyPoint, type Point } from "../math/vector.ts";
import { strengthOf } from "./damage.ts";
import { weaponModifier } from "./gear.ts";
import { groupsReached, queueHit, queueLanding } from "./hit.ts";
import { beginSweep, newSweep, nextBodyMet } from "./projectile-sweep.ts";

const sweep = newSweep();

/** They first fly in the next tick. Each hits as hard as its owner would now, whatever becomes of them. */
export function fireProjectiles(world: World, caster: Entity, ability: Ability, aiming: Aiming): void {
  const firstId = world.projectileCount + 1;
  const boost = aiming.boost * strengthOf(world, caster);
  const force = weaponModifier(world, caster, "knockbackModifier");
  for (let i = 0; i < ability.volley.length; i++) {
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
    turnToAim(projectile.direction, ability.volley[i] as Point, aiming.direction);
    projectile.firedTick = world.tick;
    projectile.boost = boost;
    projectile.force = force;
    projectile.volley = firstId;
    projectile.hasLanded = false;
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

/** Call it before anything in a tick has moved. */
export function prepareFlight(world: World): void {
  if (world.projectiles.count > 0) markStarts(world.spatialHash);
}

/** Call it once every body has moved. Hits are queued, in the order in which each projectile meets its bodies. */
export function flyProjectiles(world: World): void {
  const { projectiles, spatialHash } = world;
  if (projectiles.count === 0) return;
  spatialHash.longestStride = 0;
  measureLongestStride(spatialHash, world.players);
  measureLongestStride(spatialHash, world.followers);
  measureLongestStride(spatialHash, world.awakeEnemies);
  for (let place = 0; place < projectiles.count; place++) fly(world, place);
  dropSpent(projectiles);
}

function fly(world: World, place: number): void {
  const projectile = itemAt(world.projectiles, place);
  const { area, ability } = projectile;
  if (!area.open || !area.awake) projectile.hitsLeft = 0;
  if (projectile.hitsLeft === 0 || projectile.firedTick === world.tick) return;
  beginSweep(sweep, world, projectile);
  while (projectile.hitsLeft > 0) {
    const body = nextBodyMet(sweep, world, projectile);
    if (!body) break;
    // One that is evaded is avoided for good, even if the dash ends while they still overlap.
    add(projectile.passed, body.id);
    const hit = queueHit(world, projectile.owner, ability, body);
    const event = emit(world.events, "projectileHit");
    event.source = projectile.owner;
    event.subject = body.id;
    event.ability = ability.id;
    event.evaded = !hit;
    if (!hit) continue;
    hit.isSettled = true;
    hit.boost = projectile.boost;
    hit.force = projectile.force;
    copyPoint(hit.direction, projectile.direction);
    projectile.hitsLeft--;
    if (!projectile.hasLanded) landVolley(world, place);
  }
  if (sweep.isLast) projectile.hitsLeft = 0;
}

/** A cast lands once, however many of its projectiles hit. They are side by side in the list. */
function landVolley(world: World, place: number): void {
  const { projectiles } = world;
  const { volley, owner, ability } = itemAt(projectiles, place);
  const end = Math.min(projectiles.count, place + ability.volley.length);
  for (let i = Math.max(0, place + 1 - ability.volley.length); i < end; i++)
    if (itemAt(projectiles, i).volley === volley) itemAt(projectiles, i).hasLanded = true;
  const caster = entityById(world, owner);
  if (caster) queueLanding(world, caster, ability);
}

function dropSpent(projectiles: Pool<Projectile>): void {
  let kept = 0;
  for (let i = 0; i < projectiles.count; i++) {
    const projectile = itemAt(projectiles, i);
    if (projectile.hitsLeft === 0) continue;
    // A swap, so that the records of the spent are kept to be used again.
    projectiles.items[i] = itemAt(projectiles, kept);
    projectiles.items[kept++] = projectile;
  }
  projectiles.count = kept;
}
