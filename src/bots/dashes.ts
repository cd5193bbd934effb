// The reasons to dash.

import type { Danger } from "../client/danger.ts";
import { directionTo, type Point, point } from "../sim/math/vector.ts";
import type { Errand } from "./errand.ts";
import { engagedFoe } from "./forces.ts";
import type { Situation } from "./senses.ts";
import { DODGE_MARGIN } from "./threats.ts";

/** The way to dash, or nothing. `move` is the way that the pilot's forces would take it. */
export type DashRule = (situation: Situation, errand: Errand | undefined, move: Point) => Point | undefined;

const PANIC_RADIUS = 0.8;

/** Away from a foe at point-blank range. */
export const panicDash: DashRule = ({ foes: [nearest] }) =>
  nearest && nearest.distance < PANIC_RADIUS ? point(-nearest.toward.x, -nearest.toward.y) : undefined;

/** At the errand's foe, when one dash would land within reach of it. */
export const engageDash: DashRule = (situation, errand) => {
  const foe = engagedFoe(situation, errand);
  if (!foe) return undefined;
  const left = foe.distance - situation.rules.content.movement.dashDistance;
  return left > PANIC_RADIUS && left <= foe.reach ? foe.toward : undefined;
};

/** When a lunge's line passes through the pilot, and the lunge has not. A line that is fixed counts as a lunge. */
export const dodgeDash: DashRule = ({ me, dangers }, _errand, move) =>
  dangers.some((danger) => isClosingOn(danger, me)) ? move : undefined;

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
