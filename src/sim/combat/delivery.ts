// Whom a cast reaches, whoever casts it. Bodies are judged where they are now: there is no rewind.

import { queueActions } from "../core/action-queue.ts";
import type { Area } from "../core/area.ts";
import { abilityOf } from "../core/caster.ts";
import { entityById } from "../core/entities.ts";
import type { Entity, Npc } from "../core/entity.ts";
import { alliesOf, ENEMIES, findNear, foesOf, isInGroups } from "../core/neighbours.ts";
import { add, itemAt, keepIf, type Pool } from "../core/pool.ts";
import { rehash } from "../core/spatial-hash.ts";
import { canMove } from "../core/status.ts";
import type { World } from "../core/world.ts";
import { hasLineOfSight } from "../map/line-of-sight.ts";
import { type Body, touches } from "../map/mover.ts";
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
import { isAwaited } from "./presence.ts";

const start: Body = { x: FRACTION, y: FRACTION, radius: FRACTION };
const gap = newGap();

/** The moment that a cast lands. It queues the ability's actions, and changes nothing itself. */
export function deliver(world: World, caster: Entity): void {
  const { direct, shape, onLand, onFire } = abilityOf(caster);
  // A lunge hits what it touches on its way, and nobody as it sets off.
  const landed = direct ? hitTarget(world, caster) : shape !== "lunge" && hitShape(world, caster);
  // A player who has fallen in this very tick still lands their cast, and so still wears their weapon.
  if (landed && onLand.length > 0)
    queueActions(world.actions, caster.id, caster, onLand).reachesFallen = true;
  if (onFire.length > 0) queueActions(world.actions, caster.id, caster, onFire);
}

/** True if it reached anybody, as for `hitShape`. */
function hitTarget(world: World, caster: Entity): boolean {
  const target = entityById(world, caster.cast.target);
  if (!target || !isInGroups(world, target, groupsReached(caster))) return false;
  return hasLineOfFire(world, caster, target) && queueHit(world, caster, target);
}

function hitShape(world: World, caster: Entity): boolean {
  const { radius, maxTargets } = abilityOf(caster);
  const centre = centreOfShape(caster);
  // A throw that a wall has stopped reaches nobody.
  if (!isClearLine(world, caster.area, caster, centre)) return false;
  const near = findNear(
    world,
    caster.area,
    centre,
    Math.ceil(radius + world.rules.widestRadius),
    groupsReached(caster),
  );
  const covered = keepIf(near, covers, world, caster);
  const count = maxTargets === 0 ? covered.count : Math.min(covered.count, maxTargets);
  for (let i = 0; i < count; i++)
    queueHit(world, caster, maxTargets === 0 ? itemAt(covered, i) : takeNearestToAim(covered, caster));
  return count > 0;
}

function centreOfShape(caster: Entity): Point {
  return abilityOf(caster).shape === "thrownPoint" ? caster.cast.to : caster;
}

function covers(world: World, caster: Entity, body: Entity): boolean {
  const ability = abilityOf(caster);
  const centre = centreOfShape(caster);
  const inside =
    ability.shape === "arc"
      ? inArc(ability, caster, caster.cast.direction, body, world.rules.player)
      : within(centre, body, ability.radius);
  return inside && isClearLine(world, caster.area, centre, body);
}

/** Whether walls would let one body's attack through to another. */
export function hasLineOfFire(world: World, from: Entity, to: Entity): boolean {
  return from.area === to.area && isClearLine(world, from.area, from, to);
}

export function isClearLine(world: World, { terrain }: Area, from: Point, to: Point): boolean {
  return !world.rules.combat.wallsStopAttacks || hasLineOfSight(terrain, from, to);
}

function groupsReached(caster: Entity): number {
  return abilityOf(caster).harmless ? alliesOf(caster) : foesOf(caster);
}

/** Takes it out of the pool. Ties go to the lowest index. */
function takeNearestToAim(bodies: Pool<Entity>, caster: Entity): Entity {
  const { direction } = caster.cast;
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
function queueHit(world: World, caster: Entity, target: Entity): boolean {
  const ability = abilityOf(caster);
  if (!ability.harmless && (world.tick <= target.evadesUntilTick || isAwaited(target))) return false;
  const hit = queueActions(world.actions, caster.id, target, ability.onHit);
  hit.reachesFallen = ability.harmless;
  copyPoint(hit.direction, caster.cast.direction);
  directionTo(hit.direction, ability.direct ? caster : centreOfShape(caster), target);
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
  const stride = ability.travel / ability.activeTicks;
  measure(gap, npc, cast.to);
  if (gap.length <= stride + EDGE) {
    copyPoint(npc, cast.to);
  } else {
    npc.x += cast.direction.x * stride;
    npc.y += cast.direction.y * stride;
  }
  rehash(world.spatialHash, npc);
  // A lunge that a wall has stopped is spent.
  if (ability.shape === "lunge" && (start.x !== npc.x || start.y !== npc.y))
    hitAlong(world, npc, start, Math.ceil(stride + npc.radius + world.rules.widestRadius));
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

function hitAlong(world: World, npc: Npc, from: Point, reach: number): void {
  const { touched } = npc.cast;
  const bodies = findNear(world, npc.area, npc, reach, groupsReached(npc));
  for (let i = 0; i < bodies.count; i++) {
    const body = itemAt(bodies, i);
    measureToSegment(gap, body, from, npc);
    if (gap.length > npc.radius + body.radius + EDGE || !hasLineOfFire(world, npc, body)) continue;
    const earlier = touched.items.indexOf(body.id);
    if ((earlier < 0 || earlier >= touched.count) && queueHit(world, npc, body)) add(touched, body.id);
  }
}
