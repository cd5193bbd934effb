import type { Danger } from "../client/danger.ts";
import { TICK_SECS } from "../sim/math/time.ts";
import { distance, distanceToSegment } from "../sim/math/vector.ts";
import type { Situation } from "./senses.ts";

/** A hit that would land on the pilot where it stands. */
export interface Threat {
  danger: Danger;
  /** How far the pilot must walk to be clear of it. */
  depth: number;
  /** The ticks until it lands, counted from the tick that would stamp a press made now. */
  ticksLeft: number;
}

/** A hit that would miss by less than this is avoided all the same. */
export const DODGE_MARGIN = 0.4;
/** From nearer than this, a lunge that shows no line arrives before a pilot can walk off it. */
const AMBUSH_RADIUS = 4;
/** A pilot leaves a marked area this many ticks before the last moment. Until then it fights on. */
const SPARE_TICKS = 8;

/** An arc counts as its whole circle: leaving that is hardly further, and needs no trigonometry. */
export function threatsTo({ me, dangers, actTick }: Situation): Threat[] {
  return dangers
    .map((danger) => {
      const gap =
        danger.shape === "line" ? distanceToSegment(me, danger.at, danger.to) : distance(me, danger.at);
      const radius = danger.shape === "unaimed" ? Math.min(danger.radius, AMBUSH_RADIUS) : danger.radius;
      return { danger, depth: radius + DODGE_MARGIN - gap, ticksLeft: danger.firesTick - actTick };
    })
    .filter(({ depth }) => depth > 0);
}

/** Whether it is time to start walking. */
export function isImminent({ me }: Situation, { depth, ticksLeft }: Threat): boolean {
  return ticksLeft <= depth / (me.moveSpeed * TICK_SECS) + SPARE_TICKS;
}

export function isLunge({ shape }: Danger): boolean {
  return shape === "line" || shape === "unaimed";
}
