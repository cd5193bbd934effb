// With no foe in reach, a party's leader goes wherever it has not been for the longest. That takes it through
// every area that it can get to, and again after a reset, without a plan of the game.

import { INTERACT_REACH } from "../sim/core/definitions/object.ts";
import { countOf, roomFor } from "../sim/core/inventory.ts";
import { isWithinReach } from "../sim/map/reach.ts";
import { TICK_HZ } from "../sim/math/time.ts";
import { type Errand, errand } from "./errand.ts";
import type { Landmark } from "./landmarks.ts";
import { stepInto } from "./portals.ts";
import { nearestOnFoot, stepsBetween } from "./route.ts";
import type { Situation } from "./senses.ts";

/** It leaves a place alone for this long after a visit, so that it sends no interaction twice in a round trip. */
const REST_TICKS = 5 * TICK_HZ;
/** A little short of the host's reach, which is measured from a rounded position. */
const SURE_REACH = INTERACT_REACH - 0.1;

export function explore(situation: Situation): Errand | undefined {
  return collect(situation) ?? visit(situation, situation.landmarks);
}

/** Goes to a shut door whose key is in the bag. */
export function unlock(situation: Situation): Errand | undefined {
  const { view, bag, landmarks } = situation;
  const doors = landmarks
    .filter((each) => each.kind === "door")
    .filter(({ key }) => key !== undefined && countOf(bag.slots, key) > 0)
    .filter((door) => view.objects.some(({ id, open }) => id === door.id && !open) && isDue(situation, door));
  return nearestOf(situation, doors);
}

function collect({ rules, view, me, layout, bag }: Situation): Errand | undefined {
  const pickups = view.objects.filter(
    ({ area, item, count }) =>
      area === me.area && item !== null && roomFor(rules, bag.slots, item) >= (count ?? 1),
  );
  return errand("walk", nearestOnFoot(layout.terrain, me, pickups));
}

/** Goes to whichever of these it has not been to for the longest. */
export function visit(situation: Situation, landmarks: readonly Landmark[]): Errand | undefined {
  const { visits } = situation;
  // Nothing shows that a zone or a prop has been visited, so with no memory it would never get past the first.
  const places = landmarks.filter(
    (place) => (visits ? place.kind !== "door" : place.kind === "portal") && isDue(situation, place),
  );
  // Of those that it has never been to, portals come last, so that it sees a whole area before it leaves.
  const lastVisit = ({ id, kind }: Landmark): number => visits?.ticks[id] ?? (kind === "portal" ? -1 : -2);
  for (const tick of [...new Set(places.map(lastVisit))].sort((a, b) => a - b)) {
    const next = nearestOf(
      situation,
      places.filter((place) => lastVisit(place) === tick),
    );
    if (next) return next;
  }
  return undefined;
}

function isDue({ visits, actTick }: Situation, { id }: Landmark): boolean {
  const tick = visits?.ticks[id];
  // After a restart the host's ticks may go back.
  return tick === undefined || Math.abs(actTick - tick) >= REST_TICKS;
}

function nearestOf(situation: Situation, places: readonly Landmark[]): Errand | undefined {
  const { me, layout } = situation;
  // The last step into a portal is on no route.
  const stepsTo = ({ at }: Errand): number => {
    const steps = stepsBetween(layout.terrain, me, at);
    return Number.isFinite(steps) ? steps : 0;
  };
  const errands = places.flatMap(
    (place) =>
      (place.kind === "zone" || place.kind === "portal"
        ? stepInto(situation, place)
        : handle(situation, place)) ?? [],
  );
  return errands.sort((a, b) => stepsTo(a) - stepsTo(b))[0];
}

function handle({ me, layout }: Situation, thing: Landmark): Errand | undefined {
  if (isWithinReach(layout.terrain, me, thing, SURE_REACH))
    return { kind: "interact", at: me, reach: 0, object: thing.id };
  const spots = [...thing.inside, ...thing.outside].filter((at) =>
    isWithinReach(layout.terrain, at, thing, SURE_REACH),
  );
  return errand("walk", nearestOnFoot(layout.terrain, me, spots));
}
