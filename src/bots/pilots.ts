import { noControls } from "../client/predicted-player.ts";
import { type Point, point, within } from "../sim/math/vector.ts";
import { type DashRule, dodgeDash, engageDash, panicDash } from "./dashes.ts";
import { chooseErrand, type Errand } from "./errand.ts";
import { isSwingUnsafe, lastMomentDash, sideDash, stepOut, thriftyEngageDash } from "./footwork.ts";
import { backOff, chase, engage, type Force, flee, orbit, seek, spread, wall } from "./forces.ts";
import { assess, type Pilot, type Situation } from "./senses.ts";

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
    const aim = state === "idle" && !holdsSwing?.(situation) ? aimFor(situation, reached) : undefined;
    return aim ? { ...controls, aim, strike: true } : controls;
  };
}

/** At the nearest foe in reach, or else at the node that the pilot has come to. */
function aimFor({ me, foes }: Situation, reached: Errand | undefined): Point | undefined {
  const foe = foes.find(({ distance, reach }) => distance <= reach);
  if (foe) return foe.toward;
  return reached?.kind === "harvest" ? point(reached.at.x - me.x, reached.at.y - me.y) : undefined;
}
