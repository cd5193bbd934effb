import { noControls } from "../client/predicted-player.ts";
import { HOME_AREA } from "../content/compile/areas.ts";
import { isFallenState } from "../sim/core/caster.ts";
import { TICK_SECS } from "../sim/math/time.ts";
import { directionTo, distance, type Point, point, within } from "../sim/math/vector.ts";
import { areaErrand, leaderOf } from "./area-errands.ts";
import { type DashRule, dodgeDash, engageDash, panicDash } from "./dashes.ts";
import type { Errand } from "./errand.ts";
import { isSwingUnsafe, lastMomentDash, sideDash, stepOut, thriftyEngageDash } from "./footwork.ts";
import { backOff, chase, engage, type Force, flee, orbit, seek, spread, wall } from "./forces.ts";
import { portalToward } from "./portals.ts";
import { assess, type Foe, type Pilot, type Situation } from "./senses.ts";
import { tideErrand } from "./tide-errands.ts";

/** All that one pilot does differently from another. */
interface Skills {
  forces: readonly Force[];
  /** The first that applies is taken. */
  dashes: readonly DashRule[];
  holdsSwing?(situation: Situation): boolean;
}

const RADIAL = { forces: [flee, backOff, seek, wall, engage, spread], dashes: [panicDash, engageDash] };
const ORBIT = { forces: [...RADIAL.forces, orbit] };
const DODGE = { dashes: [panicDash, dodgeDash, engageDash] };

/** The shipped pilots. Those after `skilled` have only some of its skills, to show what each is worth. */
export const PILOTS = {
  basic: pilotWith({ forces: [seek, chase, spread], dashes: [panicDash] }),
  radial: pilotWith(RADIAL),
  skilled: pilotWith({
    forces: [...ORBIT.forces, stepOut],
    dashes: [panicDash, sideDash, lastMomentDash, thriftyEngageDash],
    holdsSwing: isSwingUnsafe,
  }),
  orbit: pilotWith({ ...RADIAL, ...ORBIT }),
  dodge: pilotWith({ ...RADIAL, ...DODGE }),
  "orbit-dodge": pilotWith({ ...ORBIT, ...DODGE }),
} satisfies Record<string, Pilot>;

export type PilotName = keyof typeof PILOTS;

export const PILOT_NAMES = Object.keys(PILOTS) as [PilotName, ...PilotName[]];

function pilotWith({ forces, dashes, holdsSwing }: Skills): Pilot {
  return (senses) => {
    const situation = assess(senses);
    const errand = chooseErrand(situation);
    const reached = errand && within(senses.me, errand.at, errand.reach) ? errand : undefined;
    const controls = noControls();
    for (const force of forces) force(controls.move, situation, errand);

    const { state } = senses.me;
    const canDash = senses.dashReadyInMs === 0 && (state === "idle" || state === "windup");
    for (const rule of canDash ? dashes : []) {
      const way = rule(situation, errand, controls.move);
      if (way) return { ...controls, move: way, dash: true };
    }
    if (reached?.kind === "revive") return { ...noControls(), revive: true };
    if (errand?.kind === "interact") return { ...controls, interact: errand.object };
    const aim =
      state === "idle" && !holdsSwing?.(situation) ? aimFor(situation, reached, controls.move) : undefined;
    return aim ? { ...controls, aim, strike: true } : controls;
  };
}

function chooseErrand(situation: Situation): Errand | undefined {
  const { rules, me } = situation;
  const isOnTide = me.dock !== null || (me.area === HOME_AREA && rules.lands.size > 0);
  if (!isOnTide) return areaErrand(situation);
  // A game with the tide may have areas too, and its leader may have gone to one.
  const leader = isFallenState(me) ? undefined : leaderOf(situation);
  const isAway = leader?.dock === null && leader.area !== HOME_AREA;
  return (isAway ? portalToward(situation, leader) : undefined) ?? tideErrand(situation);
}

/** At the nearest foe that the swing would reach, or else at the node that the pilot has come to. */
function aimFor(situation: Situation, reached: Errand | undefined, move: Point): Point | undefined {
  const { me, foes } = situation;
  for (const foe of foes) {
    const aim = foe.inReach && leadOn(situation, foe, move);
    if (aim) return aim;
  }
  return reached?.kind === "harvest" ? point(reached.at.x - me.x, reached.at.y - me.y) : undefined;
}

/** The way to where a foe will be after the windup, in which both walk on. Nothing if that is out of reach. */
function leadOn({ rules, me }: Situation, foe: Foe, move: Point): Point | undefined {
  const { toward, velocity } = foe;
  if (velocity.x === 0 && velocity.y === 0) return toward;
  const windup = rules.swing.telegraphTicks;
  const stride = (me.moveSpeed * TICK_SECS) / Math.max(1, distance(point(), move));
  const from = point(move.x * stride * windup, move.y * stride * windup);
  const to = point(
    toward.x * foe.distance + velocity.x * windup,
    toward.y * foe.distance + velocity.y * windup,
  );
  if (!within(from, to, foe.reach)) return undefined;
  const aim = { ...toward };
  directionTo(aim, from, to);
  return aim;
}
