// The dodge goes wherever the pilot was walking, which may be down the lunge's own line, and it finds the
// dash spent or ruled out by a swing. Footwork reads where each lunge will run, and when.

import { TICK_MS } from "../sim/math/time.ts";
import { directionTo, type Point, point } from "../sim/math/vector.ts";
import { type DashRule, dodgeDash, engageDash } from "./dashes.ts";
import { ESCAPE_WEIGHT, type Force, push } from "./forces.ts";
import { isClear } from "./route.ts";
import type { Situation } from "./senses.ts";
import { DODGE_MARGIN, isImminent, isLunge, type Threat, threatsTo } from "./threats.ts";

/** A dash stamped this shortly before a blow covers it, with a tick or two to spare for jitter. */
const LAST_MOMENT_TICKS = 4;
/** A way out counts as open if no wall is this near along it. */
const ELBOW_ROOM = 1.5;

/** Out from under a lunge at once, unless it shows no line and a dash can answer it; and from any other blow in time. */
export const stepOut: Force = (sum, situation) => {
  for (const threat of threatsTo(situation)) {
    const isDue = isLunge(threat.danger) ? !awaitsDash(situation, threat) : isImminent(situation, threat);
    if (isDue) push(sum, wayOut(situation, threat), ESCAPE_WEIGHT);
  }
};

/** The dodge, made across the line, and not for a lunge that will stop short. */
export const sideDash: DashRule = (situation, errand, move) => {
  const threat = dodgeDash(situation, errand, move) && threatsTo(situation).find(isOnLine);
  return threat && wayOut(situation, threat);
};

/** Through a blow that it is too late to walk away from. */
export const lastMomentDash: DashRule = (situation) => {
  const threat = threatsTo(situation).find(
    ({ depth, ticksLeft }) => depth > DODGE_MARGIN && ticksLeft >= 1 && ticksLeft <= LAST_MOMENT_TICKS,
  );
  return threat && wayOut(situation, threat);
};

/** The engage dash, unless a lunge will fire before the next dash is ready. */
export const thriftyEngageDash: DashRule = (situation, errand, move) => {
  const { rules, dangers, actTick } = situation;
  const readyTick = actTick + rules.verbs.dashCooldown + LAST_MOMENT_TICKS;
  const isNeeded = dangers.some((danger) => isLunge(danger) && danger.firesTick <= readyTick);
  return isNeeded ? undefined : engageDash(situation, errand, move);
};

/** Past its windup a swing rules out a dash, so none should start that a lunge could fire in. */
export function isSwingUnsafe(situation: Situation): boolean {
  const { windup, active, recovery } = situation.rules.verbs.combat;
  const lockedTicks = windup + active + recovery + 1;
  return threatsTo(situation).some(({ danger, ticksLeft }) => isLunge(danger) && ticksLeft <= lockedTicks);
}

/** Across a lunge, and straight out of an area; or, where a wall is in the way, the next best. */
function wayOut(situation: Situation, threat: Threat): Point {
  const { me } = situation;
  const { danger } = threat;
  const outward = point(1, 0);
  directionTo(outward, danger.at, danger.shape === "line" ? danger.to : me);
  const left = point(outward.y, -outward.x);
  const right = point(-outward.y, outward.x);
  // Left is the way that it orbits, so it goes right only from well over on that side.
  const offRight = (me.x - danger.at.x) * right.x + (me.y - danger.at.y) * right.y;
  const sides = offRight > DODGE_MARGIN / 2 ? [right, left] : [left, right];
  const ways = isOnLine(threat) || awaitsDash(situation, threat) ? sides : [outward, ...sides];
  const room = Math.min(threat.depth, ELBOW_ROOM);
  return ways.find((way) => isClear(situation, point(me.x + way.x * room, me.y + way.y * room))) ?? outward;
}

function awaitsDash({ dashReadyInMs }: Situation, { danger, ticksLeft }: Threat): boolean {
  return danger.shape === "unaimed" && dashReadyInMs <= Math.max(0, ticksLeft - 1) * TICK_MS;
}

function isOnLine({ danger }: Threat): boolean {
  return danger.shape === "line";
}
