// The skilled pilot's evasion, which reads where and when each lunge will run. The plain `dodgeDash` often
// fails: it goes wherever the pilot was walking, which may be down the lunge's own line, and by then the dash
// may be on cooldown or ruled out by a swing.

import { ticksToCast } from "../sim/combat/phases.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { TICK_MS } from "../sim/math/time.ts";
import { directionTo, type Point, point } from "../sim/math/vector.ts";
import { type DashRule, dodgeDash, engageDash, isLastMoment, LAST_MOMENT_TICKS } from "./dashes.ts";
import { ESCAPE_WEIGHT, type Force, push } from "./forces.ts";
import { isClear } from "./route.ts";
import type { Situation } from "./senses.ts";
import { firstHit } from "./shots.ts";
import { DODGE_MARGIN, isImminent, isLunge, type Threat, threatsTo } from "./threats.ts";

/** A way out counts as open if no wall is this near along it. */
const ELBOW_ROOM = 1.5;

/**
 * Walks out of danger. It leaves a lunge's path at once, unless the lunge is not yet aimed and a dash will be
 * ready for it. It leaves any other attack's area only when it must.
 */
export const stepOut: Force = (sum, situation) => {
  for (const threat of threatsTo(situation)) {
    const isDue = isLunge(threat.danger) ? !awaitsDash(situation, threat) : isImminent(situation, threat);
    if (isDue) push(sum, wayOut(situation, threat), ESCAPE_WEIGHT);
  }
};

/** As `dodgeDash`, but across the lunge's line, and not for a lunge that will stop short of the pilot. */
export const sideDash: DashRule = (situation, errand, move) => {
  const threat = dodgeDash(situation, errand, move) && threatsTo(situation).find(isOnLine);
  return threat && wayOut(situation, threat);
};

/** Dashes just before a hit that it is too late to walk away from, so that the dash's protection covers it. */
export const lastMomentDash: DashRule = (situation) => {
  const threat = threatsTo(situation).find(
    ({ depth, ticksLeft }) => depth > DODGE_MARGIN && isLastMoment(situation, ticksLeft),
  );
  return threat && wayOut(situation, threat);
};

/** The engage dash, unless a shot is coming, or a lunge will fire before the next dash is ready. */
export const thriftyEngageDash: DashRule = (situation, errand, move) => {
  const { repertoire, dangers, shots, actTick } = situation;
  const readyTick = actTick + (repertoire.dodge?.cooldownTicks ?? 0) + LAST_MOMENT_TICKS;
  const isNeeded = dangers.some((danger) => isLunge(danger) && danger.firesTick <= readyTick);
  return isNeeded || shots.length > 0 ? undefined : engageDash(situation, errand, move);
};

/**
 * Whether a lunge could fire, or a projectile hit, during a swing or a cast that starts now. Past its windup neither
 * can be cancelled by a dash. A pilot with no dash has nothing to wait for.
 */
export function wouldBarDash(situation: Situation, ability: Ability, move: Point): boolean {
  const { dodge, dodgeReadyInMs } = situation.repertoire;
  if (!dodge) return false;
  const lockedTicks = ticksToCast(ability) + 1;
  const hit = firstHit(situation, move);
  if (hit && hit.ticks <= lockedTicks && dodgeReadyInMs < hit.ticks * TICK_MS) return true;
  return threatsTo(situation).some(({ danger, ticksLeft }) => isLunge(danger) && ticksLeft <= lockedTicks);
}

/**
 * The direction of escape: across a lunge's line, or straight out of an area. If a wall is in the way, the next
 * best.
 */
function wayOut(situation: Situation, threat: Threat): Point {
  const { me } = situation;
  const { danger } = threat;
  const outward = point(1, 0);
  directionTo(outward, danger.at, danger.shape === "line" ? danger.to : me);
  const left = point(outward.y, -outward.x);
  const right = point(-outward.y, outward.x);
  // Prefer left, which is the way that `orbit` pushes, so that the two do not cancel. Go right only if already
  // well over on that side.
  const offRight = (me.x - danger.at.x) * right.x + (me.y - danger.at.y) * right.y;
  const sides = offRight > DODGE_MARGIN / 2 ? [right, left] : [left, right];
  const ways = isOnLine(threat) || awaitsDash(situation, threat) ? sides : [outward, ...sides];
  const room = Math.min(threat.depth, ELBOW_ROOM);
  return ways.find((way) => isClear(situation, point(me.x + way.x * room, me.y + way.y * room))) ?? outward;
}

function awaitsDash({ repertoire }: Situation, { danger, ticksLeft }: Threat): boolean {
  return danger.shape === "unaimed" && repertoire.dodgeReadyInMs <= Math.max(0, ticksLeft - 1) * TICK_MS;
}

function isOnLine({ danger }: Threat): boolean {
  return danger.shape === "line";
}
