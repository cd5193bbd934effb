// The reasons to dash.

import type { Danger } from "../client/danger.ts";
import { directionTo, distance, type Point, point } from "../sim/math/vector.ts";
import type { Errand } from "./errand.ts";
import { FIGHTING_RANGE, meleeFoe } from "./forces.ts";
import { COMPASS, isClear, walkedTo } from "./route.ts";
import type { Foe, Situation } from "./senses.ts";
import { firstHit } from "./shots.ts";
import { DODGE_MARGIN } from "./threats.ts";

/** The way to dash, or nothing. `move` is the way that the pilot's forces would take it. */
export type DashRule = (situation: Situation, errand: Errand | undefined, move: Point) => Point | undefined;

/** A dash stamped this shortly before a hit covers it, with a tick or two to spare for jitter. */
export const LAST_MOMENT_TICKS = 4;
const PANIC_RADIUS = 0.8;

/** Away from a foe at point-blank range. */
export const panicDash: DashRule = (situation) => {
  const [nearest] = situation.foes;
  const isCrowded = nearest && nearest.distance < PANIC_RADIUS && freeTravel(situation) > 0;
  return isCrowded ? point(-nearest.toward.x, -nearest.toward.y) : undefined;
};

/** At the errand's foe, when one dash would land within reach of it. */
export const engageDash: DashRule = (situation, errand) => {
  const foe = meleeFoe(situation, errand);
  const travel = freeTravel(situation);
  if (!foe || travel === 0) return undefined;
  const left = foe.distance - travel;
  return left > PANIC_RADIUS && left <= foe.reach ? foe.toward : undefined;
};

/** When a lunge's line passes through the pilot, and the lunge has not. A line that is fixed counts as a lunge. */
export const dodgeDash: DashRule = ({ me, dangers }, _errand, move) =>
  dangers.some((danger) => isClosingOn(danger, me)) ? move : undefined;

/**
 * Across the line of a projectile that is about to hit, so that the dash's protection covers it. In melee it ends by the
 * foe, or the walk back would take all the time until the next shot.
 */
export const shotDash: DashRule = (situation, errand, move) => {
  const hit = firstHit(situation, move);
  if (!hit || !isLastMoment(situation, Math.ceil(hit.ticks))) return undefined;
  const foe = meleeFoe(situation, errand);
  if (foe) return wayBeside(situation, foe, hit.shot.direction);
  const { x, y } = hit.shot.direction;
  const sides = [point(y, -x), point(-y, x)];
  if (move.x * y - move.y * x < 0) sides.reverse();
  return (
    sides.find((way) => isClear(situation, point(situation.me.x + way.x, situation.me.y + way.y))) ?? sides[0]
  );
};

/** The dash that ends nearest to fighting range. One along the shot's own way would end with it still to come. */
function wayBeside(situation: Situation, foe: Foe, shotWay: Point): Point | undefined {
  const missOf = (way: Point): number =>
    Math.abs(
      distance(walkedTo(situation, way, situation.repertoire.dodge?.travel ?? 0), foe.enemy) -
        foe.reach * FIGHTING_RANGE,
    );
  return COMPASS.filter(({ x, y }) => x * shotWay.x + y * shotWay.y <= 0).sort(
    (a, b) => missOf(a) - missOf(b),
  )[0];
}

/** Whether a dash pressed now would cover a hit in this many ticks, and one pressed much later would not. */
export function isLastMoment({ repertoire: { dodge } }: Situation, ticksLeft: number): boolean {
  const spare = ticksLeft - (dodge?.telegraphTicks ?? 0);
  return spare >= 1 && spare <= LAST_MOMENT_TICKS;
}

/** How far a dash would go. None is spent on mere travel if it would cancel a cast, whose cost is not refunded. */
function freeTravel({ repertoire: { dodge, underWay } }: Situation): number {
  return dodge && !underWay ? dodge.travel : 0;
}

function isClosingOn(danger: Danger, me: Point): boolean {
  if (danger.shape !== "line") return false;
  const heading = point();
  directionTo(heading, danger.at, danger.to);
  const dx = me.x - danger.at.x;
  const dy = me.y - danger.at.y;
  const ahead = dx * heading.x + dy * heading.y;
  const aside = dx * heading.y - dy * heading.x;
  return ahead > 0 && Math.abs(aside) < danger.radius + DODGE_MARGIN;
}
