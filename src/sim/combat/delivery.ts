// Whom a cast reaches, whoever casts it. Bodies are judged where they are now: there is no rewind.

import { queueActions } from "../core/action-queue.ts";
import { abilityOf } from "../core/caster.ts";
import type { Ability } from "../core/definitions/ability.ts";
import { entityById } from "../core/entities.ts";
import type { Aiming, Entity, Npc, Player } from "../core/entity.ts";
import { NOBODY } from "../core/ids.ts";
import { ENEMIES, findNear, isInGroups } from "../core/neighbours.ts";
import { add, holds, itemAt, type Pool } from "../core/pool.ts";
import { rehash } from "../core/spatial-hash.ts";
import { canMove } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { type Body, circleCast, touches } from "../map/mover.ts";
import {
  copyPoint,
  directionTo,
  EDGE,
  FRACTION,
  measure,
  measureToSegment,
  newGap,
  type Point,
  within,
} from "../math/vector.ts";
import { compareAlignment, inArc, isAhead } from "./arc.ts";
import { groupsReached, hasLineOfFire, isClearLine, queueHit, queueLanding } from "./hit.ts";
import { fireProjectiles } from "./projectiles.ts";

const start: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const gap = newGap();

/** The moment that a cast lands. It queues the ability's actions or fires its projectiles, and hurts nobody itself. */
export function deliver(world: World, caster: Entity, ability: Ability, aiming: Aiming): void {
  const { direct, shape, onFire } = ability;
  // A lunge hits what it touches on its way, and nobody as it sets off.
  if (shape === "projectile") fireProjectiles(world, caster, ability, aiming);
  else if (shape !== "lunge" && (direct ? hitTarget : hitShape)(world, caster, ability, aiming))
    queueLanding(world, caster, ability);
  if (onFire.length === 0) return;
  const entry = queueActions(world.actions, caster.id, caster, onFire);
  entry.about = aiming.target === caster.id ? NOBODY : aiming.target;
  copyPoint(entry.direction, aiming.direction);
}

/** True if it reached anybody, as for `hitShape`. */
function hitTarget(world: World, caster: Entity, ability: Ability, aiming: Aiming): boolean {
  const target = entityById(world, aiming.target);
  if (!target || !isInGroups(world, target, groupsReached(caster, ability))) return false;
  return hasLineOfFire(world, caster, target) && hit(world, caster, ability, aiming, target);
}

function hitShape(world: World, caster: Entity, ability: Ability, aiming: Aiming): boolean {
  const { radius, maxTargets } = ability;
  const { area } = caster;
  const centre = centreOfShape(caster, ability, aiming);
  // A throw that a wall has stopped reaches nobody.
  if (!isClearLine(world, area, caster, centre)) return false;
  const reach = Math.ceil(radius + world.rules.widestRadius);
  const bodies = findNear(world, area, centre, reach, groupsReached(caster, ability));
  let covered = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    const inside =
      ability.shape === "arc"
        ? inArc(ability, caster, aiming.direction, body, world.rules.player)
        : within(centre, body, radius);
    if (inside && isClearLine(world, area, centre, body)) bodies.items[covered++] = body;
  }
  bodies.count = covered;
  for (let i = 0; i < (maxTargets === 0 ? covered : Math.min(covered, maxTargets)); i++) {
    const body = maxTargets === 0 ? itemAt(bodies, i) : takeNearestToAim(bodies, caster, aiming);
    hit(world, caster, ability, aiming, body);
  }
  return covered > 0;
}

function centreOfShape(caster: Entity, { shape, direct }: Ability, { to }: Aiming): Point {
  return shape === "thrownPoint" && !direct ? to : caster;
}

/** Takes it out of the pool. Ties go to the lowest index. */
function takeNearestToAim(bodies: Pool<Entity>, caster: Entity, { direction }: Aiming): Entity {
  let best = 0;
  for (let i = 1; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    const leader = itemAt(bodies, best);
    if ((compareAlignment(caster, direction, body, leader) || leader.index - body.index) > 0) best = i;
  }
  const nearest = itemAt(bodies, best);
  bodies.items[best] = itemAt(bodies, --bodies.count);
  return nearest;
}

/** False if the target evades it. */
function hit(world: World, caster: Entity, ability: Ability, aiming: Aiming, target: Entity): boolean {
  const entry = queueHit(world, caster.id, ability, target);
  if (!entry) return false;
  entry.boost = aiming.boost;
  copyPoint(entry.direction, aiming.direction);
  directionTo(entry.direction, centreOfShape(caster, ability, aiming), target);
  return true;
}

/** Runs on each active tick of an NPC's cast: moves the body along its line, and lets a lunge hit what it touches. */
export function travel(world: World, npc: Npc): void {
  const { cast } = npc;
  const ability = abilityOf(npc);
  if (ability.travel === 0) return;
  if (!canMove(world, npc) || (ability.shape === "arc" && isBehindAnother(world, npc)))
    copyPoint(cast.to, npc);
  copyPoint(start, npc);
  strideOn(npc, npc, 1);
  rehash(world.spatialHash, npc);
  if (ability.shape === "lunge") hitAlong(world, npc, start, npc);
}

/**
 * As `travel`, for some ticks of a player's lunge. Their client moves the body, and its reports come too seldom to
 * judge hits by. So the host follows the line itself.
 */
export function followLunge(world: World, player: Player, ticks: number): void {
  const { from, to } = player.cast;
  copyPoint(start, from);
  start.radius = player.radius;
  strideOn(from, player, ticks);
  // A door may have shut since it set off.
  if (!circleCast(player.area.terrain, start, from)) copyPoint(to, from);
  hitAlong(world, player, start, from);
}

/** Moves a point along the line of a caster's step or lunge, up to its end. */
function strideOn(at: Point, caster: Entity, ticks: number): void {
  const { direction, to } = caster.cast;
  const stride = (abilityOf(caster).travel / abilityOf(caster).activeTicks) * ticks;
  measure(gap, at, to);
  if (gap.length <= stride + EDGE) {
    copyPoint(at, to);
  } else {
    at.x += direction.x * stride;
    at.y += direction.y * stride;
  }
}

/** Attackers do not give way, so steps that all lead to one target would otherwise pile them up. */
function isBehindAnother(world: World, npc: Npc): boolean {
  const others = findNear(world, npc.area, npc, Math.ceil(npc.radius + world.rules.widestRadius), ENEMIES);
  for (let i = 0; i < others.count; i++) {
    const other = itemAt(others, i);
    if (other !== npc && touches(npc, other) && isAhead(npc, npc.cast.direction, other)) return true;
  }
  return false;
}

function hitAlong(world: World, caster: Entity, from: Point, to: Point): void {
  // A lunge that a wall has stopped is spent.
  if (from.x === to.x && from.y === to.y) return;
  const { cast, area, radius } = caster;
  const ability = abilityOf(caster);
  measure(gap, from, to);
  const reach = Math.ceil(gap.length + radius + world.rules.widestRadius);
  const bodies = findNear(world, area, to, reach, groupsReached(caster, ability));
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    measureToSegment(gap, body, from, to);
    if (gap.length > radius + body.radius + EDGE || !isClearLine(world, area, to, body)) continue;
    if (holds(cast.touched, body.id) || !hit(world, caster, ability, cast, body)) continue;
    if (cast.touched.count === 0) queueLanding(world, caster, ability);
    add(cast.touched, body.id);
  }
}
