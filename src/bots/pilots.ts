import { noControls } from "../client/owner.ts";
import { type Point, point, within } from "../sim/math/vector.ts";
import { type DashRule, dodgeDash, engageDash, panicDash } from "./dashes.ts";
import { chooseErrand, type Errand } from "./errand.ts";
import { chase, engage, type Force, flee, orbit, seek, wall } from "./forces.ts";
import { assess, type Pilot, type Situation } from "./senses.ts";

const RADIAL_FORCES = [flee, seek, wall, engage];

/** The shipped pilots. Those after `skilled` are its parts, for a soak to tell what each is worth. */
export const PILOTS = {
  basic: pilotWith([seek, chase], [panicDash]),
  radial: pilotWith(RADIAL_FORCES, [panicDash, engageDash]),
  skilled: pilotWith([...RADIAL_FORCES, orbit], [panicDash, dodgeDash, engageDash]),
  "orbit-only": pilotWith([...RADIAL_FORCES, orbit], [panicDash, engageDash]),
  "dodge-only": pilotWith(RADIAL_FORCES, [panicDash, dodgeDash, engageDash]),
} satisfies Record<string, Pilot>;

export type PilotName = keyof typeof PILOTS;

function pilotWith(forces: readonly Force[], dashes: readonly DashRule[]): Pilot {
  return (senses) => {
    const situation = assess(senses);
    const errand = chooseErrand(situation);
    const controls = noControls();
    const { me } = senses;
    const arrived = errand !== undefined && within(me, errand.at, errand.reach);
    controls.revive = arrived && errand.kind === "revive";
    if (controls.revive) return controls;
    for (const force of forces) force(controls.move, situation, errand);

    const canDash = senses.dashReadyInMs === 0 && (me.state === "idle" || me.state === "windup");
    for (const rule of canDash ? dashes : []) {
      const way = rule(situation, errand, controls.move);
      if (way) return { ...controls, move: way, dash: true };
    }
    const aim = me.state === "idle" ? aimFor(situation, arrived ? errand : undefined) : undefined;
    return aim ? { ...controls, aim, strike: true } : controls;
  };
}

/** At the nearest foe in reach, or else at the node that the pilot has come to. */
function aimFor({ me, foes }: Situation, reached: Errand | undefined): Point | undefined {
  const foe = foes.find(({ distance, reach }) => distance <= reach);
  if (foe) return foe.toward;
  return reached?.kind === "harvest" ? point(reached.at.x - me.x, reached.at.y - me.y) : undefined;
}
