import { noControls } from "../client/predicted-player.ts";
import { HOME_AREA } from "../content/compile/areas.ts";
import { isFallenState } from "../sim/core/caster.ts";
import type { Ability } from "../sim/core/definitions/ability.ts";
import { isBuiltIn } from "../sim/core/definitions/class.ts";
import { type Point, point, within } from "../sim/math/vector.ts";
import { aimSwing } from "./aiming.ts";
import { areaErrand, leaderOf } from "./area-errands.ts";
import { chooseCast, chooseLoose, tendErrand } from "./casting.ts";
import { type DashRule, dodgeDash, engageDash, panicDash, shotDash } from "./dashes.ts";
import type { Errand } from "./errand.ts";
import { lastMomentDash, sideDash, stepOut, thriftyEngageDash, wouldBarDash } from "./footwork.ts";
import { backOff, chase, engage, type Force, flee, meleeFoe, orbit, seek, spread, wall } from "./forces.ts";
import { portalToward } from "./portals.ts";
import { assess, type Controls, type Pilot, type Situation } from "./senses.ts";
import { sidestep } from "./shots.ts";
import { tideErrand } from "./tide-errands.ts";

/** All that one pilot does differently from another. */
interface Skills {
  forces: readonly Force[];
  /** The first that applies is taken. */
  dashes: readonly DashRule[];
  /** It walks out of the way of projectiles. */
  sidesteps?: boolean;
  /** Whether it leaves a swing or a cast for later. */
  holdsBack?(situation: Situation, ability: Ability, move: Point): boolean;
}

const RADIAL = { forces: [flee, backOff, seek, wall, engage, spread], dashes: [panicDash, engageDash] };
const ORBIT = { forces: [...RADIAL.forces, orbit], sidesteps: true };
const DODGE = { dashes: [panicDash, dodgeDash, shotDash, engageDash] };

/** The shipped pilots. Those after `skilled` have only some of its skills, to show what each is worth. */
export const PILOTS = {
  basic: pilotWith({ forces: [seek, chase, spread], dashes: [panicDash] }),
  radial: pilotWith(RADIAL),
  skilled: pilotWith({
    forces: [...ORBIT.forces, stepOut],
    sidesteps: true,
    dashes: [panicDash, sideDash, lastMomentDash, shotDash, thriftyEngageDash],
    holdsBack: wouldBarDash,
  }),
  orbit: pilotWith({ ...RADIAL, ...ORBIT }),
  dodge: pilotWith({ ...RADIAL, ...DODGE }),
  "orbit-dodge": pilotWith({ ...ORBIT, ...DODGE }),
} satisfies Record<string, Pilot>;

export type PilotName = keyof typeof PILOTS;

export const PILOT_NAMES = Object.keys(PILOTS) as [PilotName, ...PilotName[]];

function pilotWith({ forces, sidesteps, dashes, holdsBack }: Skills): Pilot {
  return (senses) => {
    const situation = assess(senses);
    const errand = tendErrand(situation) ?? chooseErrand(situation);
    const reached = errand && within(senses.me, errand.at, errand.reach) ? errand : undefined;
    const controls = noControls();
    for (const force of forces) force(controls.move, situation, errand);
    // It stands still to revive, so that is the walk to try against the shots.
    const wanted = reached?.kind === "revive" ? point() : controls.move;
    const stepped = sidesteps ? sidestep(situation, wanted, wayIn(situation, errand)) : wanted;
    const isDodging = stepped !== wanted;
    if (isDodging) controls.move = stepped;
    const { move } = controls;

    const dash = chooseDash(situation, dashes, errand, move);
    if (dash) return { ...controls, ...dash };
    const loose = chooseLoose(situation, move);
    if (loose) return { ...controls, aim: loose.aim, at: loose.at, target: loose.target, loose: true };
    const isIdle = senses.me.state === "idle";
    const isSafe = (ability: Ability): boolean => !holdsBack?.(situation, ability, move);
    const cast = isIdle ? chooseCast(situation, move, isSafe) : undefined;
    if (cast) return { ...controls, cast };
    if (reached?.kind === "revive" && !isDodging) return { ...noControls(), revive: true };
    if (errand?.kind === "interact") return { ...controls, interact: errand.object };
    const aim = isIdle && isSafe(senses.rules.swing) ? aimFor(situation, reached, move) : undefined;
    return aim ? { ...controls, aim, strike: true } : controls;
  };
}

/**
 * The way to the foe that a pilot in melee has yet to reach. Near its shooter a fan has no gaps, so a pilot that gave
 * ground to each would never arrive.
 */
function wayIn(situation: Situation, errand: Errand | undefined): Point | undefined {
  const foe = meleeFoe(situation, errand);
  return foe && !foe.inReach ? foe.toward : undefined;
}

/** Only the built-in dash can be pressed out of a windup. Whatever stands in for it is cast like any ability. */
function chooseDash(
  situation: Situation,
  rules: readonly DashRule[],
  errand: Errand | undefined,
  move: Point,
): Partial<Controls> | undefined {
  const { dodge, dodgeReadyInMs } = situation.repertoire;
  const { state } = situation.me;
  if (!dodge || dodgeReadyInMs > 0) return undefined;
  if (state !== "idle" && !(state === "windup" && isBuiltIn(dodge))) return undefined;
  for (const rule of rules) {
    const way = rule(situation, errand, move);
    if (way)
      return isBuiltIn(dodge)
        ? { move: way, dash: true }
        : { move: way, cast: { ability: dodge.id, aim: way } };
  }
  return undefined;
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
  const { me, foes, repertoire } = situation;
  for (const foe of repertoire.swings ? foes : []) {
    const aim = aimSwing(situation, foe, move);
    if (aim) return aim;
  }
  return reached?.kind === "harvest" ? point(reached.at.x - me.x, reached.at.y - me.y) : undefined;
}
