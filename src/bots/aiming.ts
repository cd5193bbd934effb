// Aiming the swing and each shape of cast. A pilot and its target both walk on through the windup, so it aims from
// where it will be at where the target will be.

import type { CastPress } from "../client/predicted-state.ts";
import { girthOf, isInLine } from "../client/targeting.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { turnToAim } from "../sim/core/projectile.ts";
import { castRay } from "../sim/map/line-of-sight.ts";
import { TICK_SECS } from "../sim/math/time.ts";
import {
  directionTo,
  directionToMeet,
  distance,
  distanceToTouch,
  type Point,
  point,
  pointAlong,
  within,
} from "../sim/math/vector.ts";
import type { Seen } from "./needs.ts";
import { reachOf } from "./repertoire.ts";
import { isClear, walkedTo } from "./route.ts";
import { type Foe, LONGEST_LEAD_TICKS, type Situation } from "./senses.ts";

/** What goes faster than this, in units a second, is a lunge, a knockback or a warp, and is over in a moment. */
const TOP_LASTING_SPEED = 10;

/** The way to swing at a foe. Nothing if that would fall short. */
export function aimSwing(situation: Situation, foe: Foe, move: Point): Point | undefined {
  const { rules, me } = situation;
  const { toward, velocity } = foe;
  const reach = rules.content.combat.baseRange + girthOf(rules, foe.enemy);
  if (foe.distance > reach || !isInLine(situation, me, foe.enemy)) return undefined;
  if (velocity.x === 0 && velocity.y === 0) return toward;
  const windup = rules.swing.telegraphTicks;
  const stride = strideOf(situation, move);
  const from = point(move.x * stride * windup, move.y * stride * windup);
  const to = point(
    toward.x * foe.distance + velocity.x * windup,
    toward.y * foe.distance + velocity.y * windup,
  );
  if (!within(from, to, reach)) return undefined;
  const aim = { ...toward };
  directionTo(aim, from, to);
  return aim;
}

/** The press that would reach a body. Nothing if it is too far, or a wall is in the way. */
export function aimCast(
  situation: Situation,
  ability: Ability,
  body: Seen,
  move: Point,
): CastPress | undefined {
  const { rules, view, me, layout, actTick } = situation;
  const { id, shape, direct, telegraphTicks } = ability;
  const press = { ability: id, aim: point(1, 0) };
  if (body.id === me.id) {
    if (ability.side === "self") return { ...press, aim: move };
    if (shape === "projectile" || shape === "lunge") return undefined;
    if (direct) return { ...press, target: me.id };
  }
  const reach = reachOf(rules, ability);
  if (direct) {
    directionTo(press.aim, me, body);
    const isReached = within(me, body, reach + girthOf(rules, body)) && isInLine(situation, me, body);
    return isReached ? { ...press, target: body.id } : undefined;
  }

  const from = walkedTo(situation, move, strideOf(situation, move) * telegraphTicks);
  const velocity = velocityOf(situation, body);
  const to = point(from.x, from.y);
  const lateTicks = Math.min(actTick - view.tick, LONGEST_LEAD_TICKS);
  if (body.id !== me.id) pointAlong(to, body, velocity, lateTicks + telegraphTicks);
  directionTo(press.aim, from, to);
  switch (shape) {
    case "projectile": {
      const speed = ability.speed * TICK_SECS;
      directionToMeet(press.aim, from, to, velocity, speed);
      // The shot is swept against the target in the target's own frame, where only their difference moves.
      const closing = point(press.aim.x * speed - velocity.x, press.aim.y * speed - velocity.y);
      const closingSpeed = distance(point(), closing);
      const way = point(1, 0);
      directionTo(way, point(), closing);
      const flight = (distanceToTouch(from, way, to, rules.content.movement.radius) / closingSpeed) * speed;
      const isHit = flight <= reach && castRay(layout.terrain, from, press.aim, flight) === flight;
      return isHit ? { ...press, aim: centredOn(press.aim, ability) } : undefined;
    }
    case "thrownPoint":
      return within(me, to, reach) && isInLine(situation, me, to) ? { ...press, at: to } : undefined;
    case "lunge":
      return within(from, to, reach) && isClear(situation, body) ? press : undefined;
    default: {
      // It must be in reach now as well, since a foe that comes at the pilot may stop short.
      const edge = reach + (shape === "arc" ? girthOf(rules, body) : 0);
      return within(me, body, edge) && within(from, to, edge) && isInLine(situation, from, to)
        ? press
        : undefined;
    }
  }
}

/** How far `move` takes the pilot in a tick, for each unit of its length. */
function strideOf({ me }: Situation, move: Point): number {
  return (me.moveSpeed * TICK_SECS) / Math.max(1, distance(point(), move));
}

/** In units a tick. An NPC stands still to attack. */
function velocityOf({ velocities }: Situation, body: Seen): Point {
  const seen = "phase" in body && body.phase === "idle" ? velocities?.[body.id] : undefined;
  return seen && within(point(), seen, TOP_LASTING_SPEED * TICK_SECS) ? seen : point();
}

/** A fan with an even count has none on its aim. This is the aim that puts its middle one along `way`. */
function centredOn(way: Point, { volley }: Ability): Point {
  const middle = volley.reduce((a, b) => (b.x > a.x ? b : a), volley[0] ?? point(1, 0));
  const aim = point();
  turnToAim(aim, point(middle.x, -middle.y), way);
  return aim;
}
