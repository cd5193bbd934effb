// Dodging projectiles. Each flies straight at a known speed, so a pilot can try a walk against all of them before it
// takes it. A force for each would not do: between two of a fan they would cancel.

import type { ClientView } from "../client/client-view.ts";
import type { ProjectileView } from "../protocol/view.ts";
import { distanceFlown } from "../sim/core/projectile.ts";
import { areFoes } from "../sim/core/teams.ts";
import { castRay } from "../sim/map/line-of-sight.ts";
import { TICK_SECS } from "../sim/math/time.ts";
import {
  directionTo,
  distance,
  distanceToSegment,
  distanceToTouch,
  type Point,
  point,
  pointAlong,
} from "../sim/math/vector.ts";
import { COMPASS, walkedTo } from "./route.ts";
import { attackOf, headingOf } from "./tracking.ts";

/** A hostile projectile. Its ticks count from the one that would stamp a press made now. */
export interface Shot {
  at: Point;
  direction: Point;
  /** In units a tick. */
  speed: number;
  /** It hits a player whose centre comes this near. */
  touch: number;
  /** Above 0 for one that is yet to be fired. */
  startsIn: number;
  endsIn: number;
}

type Flight = Pick<ProjectileView, "speed" | "range" | "radius">;
type Dodger = ClientView & { shots: readonly Shot[] };

/** How a walk would fare. */
interface Outlook {
  /** The least room between the pilot and any shot. Below 0, it is hit. */
  clearance: number;
  /** The ticks until the first hit, and the shot that makes it. */
  hitIn: number;
  shot?: Shot;
}

/** Long enough to walk out of the way of a wide projectile. Anything later can wait. */
const HORIZON_TICKS = 30;
/** The host judges by the last reported position, which is about this old. */
const REPORT_LAG_TICKS = 2;
/** A shot that would miss by less than this is avoided all the same. */
const SHOT_MARGIN = 0.25;
/** About what it takes to walk out of a shot's way. */
const SIDESTEP_TICKS = 12;
/** The share of its speed at which a pilot that must close in still does so as it steps aside. */
const LEAST_GAIN = 0.15;
/** A foe that faces within this of the pilot is taken to be aiming at it. */
const AIMED_WITHIN = 1;

/**
 * Those that could reach the pilot soon, each where the host will judge it, as `scene().projectiles` draws it. A foe
 * aims as it fires, so there is no walking off the line of a telegraph. That counts only when the shot will
 * arrive too soon to be seen and walked away from.
 */
export function shotsAt(senses: ClientView & { actTick: number }): Shot[] {
  const { rules, view, me, layout, actTick } = senses;
  const { radius } = rules.content.movement;
  const shots: Shot[] = [];
  function add(from: Point, direction: Point, flight: Flight, firedTick: number): void {
    const speed = flight.speed * TICK_SECS;
    const flown = distanceFlown(flight, actTick - firedTick);
    const left = castRay(layout.terrain, from, direction, flight.range) - flown;
    const startsIn = Math.max(0, firedTick - actTick);
    const endsIn = Math.min(HORIZON_TICKS, startsIn + left / speed);
    if (endsIn <= startsIn) return;
    const [at, end] = [point(), point()];
    pointAlong(at, from, direction, flown);
    pointAlong(end, at, direction, (endsIn - startsIn) * speed);
    const touch = flight.radius + radius;
    if (distanceToSegment(me, at, end) <= touch + SHOT_MARGIN + me.moveSpeed * TICK_SECS * endsIn)
      shots.push({ at, direction, speed, touch, startsIn, endsIn });
  }
  for (const row of view.projectiles)
    if (row.hostile && row.area === me.area)
      add(point(row.fromX, row.fromY), headingOf(row), row, row.firedTick);
  for (const enemy of view.enemies) {
    if (enemy.phase !== "telegraph" || enemy.area !== me.area || !areFoes(me, enemy)) continue;
    const attack = attackOf(rules, enemy);
    if (attack?.shape !== "projectile" || attack.harmless) continue;
    const direction = headingOf(enemy);
    if (distanceToTouch(enemy, direction, me, AIMED_WITHIN) === Infinity) continue;
    const flightTicks = (distance(enemy, me) - attack.radius - radius) / (attack.speed * TICK_SECS);
    directionTo(direction, enemy, me);
    if (flightTicks <= actTick - view.tick + SIDESTEP_TICKS)
      add(enemy, direction, attack, enemy.phaseEndsTick);
  }
  return shots;
}

/**
 * The walk that is most like `move`, of those that no shot in flight would hit. Failing that, the nearest miss.
 * With `onward`, it takes only a walk that gains ground that way.
 */
export function sidestep(dodger: Dodger, move: Point, onward?: Point): Point {
  const shots = dodger.shots.filter(({ startsIn }) => startsIn === 0);
  if (shots.length === 0) return move;
  const length = Math.max(1, distance(point(), move));
  const wanted = point(move.x / length, move.y / length);
  let best = move;
  let most = -Infinity;
  for (const way of [wanted, point(), ...COMPASS]) {
    if (onward && way !== wanted && way.x * onward.x + way.y * onward.y < LEAST_GAIN) continue;
    const { clearance } = outlookOf(dodger, shots, way);
    if (way === wanted && clearance >= SHOT_MARGIN) return move;
    // Room counts for far more than likeness, until there is enough of it.
    const worth = 100 * Math.min(clearance, SHOT_MARGIN) - distance(way, wanted);
    if (worth > most) [best, most] = [way, worth];
  }
  return best;
}

/** The first shot that would hit a pilot who walks this way, and in how many ticks. */
export function firstHit(dodger: Dodger, move: Point): { shot: Shot; ticks: number } | undefined {
  if (dodger.shots.length === 0) return undefined;
  const inFlight = dodger.shots.filter(({ startsIn }) => startsIn === 0);
  const unfired = dodger.shots.filter(({ startsIn }) => startsIn > 0);
  // One that is yet to be fired will be aimed wherever the pilot has walked to.
  const [a, b] = [outlookOf(dodger, inFlight, move), outlookOf(dodger, unfired, point())];
  const { shot, hitIn } = a.hitIn <= b.hitIn ? a : b;
  return shot && { shot, ticks: hitIn };
}

function outlookOf(dodger: Dodger, shots: readonly Shot[], move: Point): Outlook {
  const { me } = dodger;
  const outlook: Outlook = { clearance: Infinity, hitIn: Infinity };
  const effort = distance(point(), move);
  const stride = me.hold ? 0 : (me.moveSpeed * TICK_SECS) / Math.max(1, effort);
  const end = walkedTo(dodger, move, stride * HORIZON_TICKS);
  const walkTicks = stride * effort > 0 ? distance(me, end) / (stride * effort) : 0;
  for (const shot of shots) {
    const { at, direction, speed, touch, startsIn, endsIn } = shot;
    /** Where the shot is on a tick, as seen from the pilot. */
    const offsetOn = (tick: number): Point => {
      const walked = stride * Math.max(0, Math.min(walkTicks, tick - REPORT_LAG_TICKS));
      const flown = speed * (tick - startsIn);
      return point(
        at.x + direction.x * flown - me.x - move.x * walked,
        at.y + direction.y * flown - me.y - move.y * walked,
      );
    };
    // The offset runs straight in each of three stretches: before the walk, during it, and after a wall has stopped it.
    let tick = startsIn;
    for (const turn of [REPORT_LAG_TICKS, REPORT_LAG_TICKS + walkTicks, endsIn]) {
      const next = Math.min(turn, endsIn);
      if (next <= tick) continue;
      const [from, to] = [offsetOn(tick), offsetOn(next)];
      const clearance = distanceToSegment(point(), from, to) - touch;
      outlook.clearance = Math.min(outlook.clearance, clearance);
      if (clearance < 0) {
        const way = point(1, 0);
        directionTo(way, from, to);
        const share = distanceToTouch(from, way, point(), touch) / (distance(from, to) || 1);
        const hitIn = tick + share * (next - tick);
        if (hitIn < outlook.hitIn) Object.assign(outlook, { hitIn, shot });
      }
      tick = next;
    }
  }
  return outlook;
}
