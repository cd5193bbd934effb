// The orbit and the dodge answer lunges alone, and the dodge goes wherever the pilot was walking, which may
// be down the lunge's own line. Footwork reads where every blow will land, and when.

import type { Danger } from "../client/danger.ts";
import { TICK_MS, TICK_SECS } from "../sim/math/time.ts";
import { directionTo, distance, distanceToSegment, type Point, point } from "../sim/math/vector.ts";
import { type DashRule, DODGE_MARGIN, dodgeDash, engageDash } from "./dashes.ts";
import { type Force, push } from "./forces.ts";
import { isClear } from "./route.ts";
import type { Situation } from "./senses.ts";

/** A blow that would land on the pilot where it stands. */
interface Threat {
  danger: Danger;
  /** The walk out from under it. */
  depth: number;
  /** From the tick that would stamp a press made now. */
  ticksLeft: number;
}

/** More than the forces that hold a pilot in a fight. */
const STEP_OUT_WEIGHT = 8;
/** How much sooner than it must a pilot leaves a marked area. Until then it fights on. */
const SPARE_TICKS = 8;
/** A dash stamped this shortly before a blow covers it, with a tick or two to spare for jitter. */
const LAST_MOMENT_TICKS = 4;
/** From nearer than this, a lunge that shows no line arrives before a pilot can walk off it. */
const AMBUSH_RADIUS = 4;
/** A way out counts as open if no wall is this near along it. */
const ELBOW_ROOM = 1.5;

/** Away from a lunge at once, unless it shows no line and a dash can answer it. Out of any other area just in time. */
export const stepOut: Force = (sum, situation) => {
  const stride = situation.rules.content.movement.moveSpeed * TICK_SECS;
  for (const threat of threatsTo(situation)) {
    const { danger, depth, ticksLeft } = threat;
    const canWait = isLunge(danger)
      ? awaitsDash(situation, threat)
      : ticksLeft > depth / stride + SPARE_TICKS;
    if (!canWait) push(sum, wayOut(situation, threat), STEP_OUT_WEIGHT);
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

/** An arc counts as its whole circle: leaving that is hardly further, and needs no trigonometry. */
function threatsTo({ me, dangers, actTick }: Situation): Threat[] {
  return dangers
    .map((danger) => {
      const gap =
        danger.shape === "line" ? distanceToSegment(me, danger.at, danger.to) : distance(me, danger.at);
      const radius = danger.shape === "unaimed" ? Math.min(danger.radius, AMBUSH_RADIUS) : danger.radius;
      return { danger, depth: radius + DODGE_MARGIN - gap, ticksLeft: danger.firesTick - actTick };
    })
    .filter(({ depth }) => depth > 0);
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

function isLunge({ shape }: Danger): boolean {
  return shape === "line" || shape === "unaimed";
}
