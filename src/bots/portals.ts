// Stepping into a rect, and choosing the portal that leads to someone.

import type { SharedRules } from "../content/shared-rules.ts";
import type { PlayerView } from "../protocol/view.ts";
import { areaOfPlace, type PlaceName } from "../sim/core/definitions/object.ts";
import { inRect } from "../sim/math/rect.ts";
import { distance, type Point, within } from "../sim/math/vector.ts";
import { type Errand, errand } from "./errand.ts";
import { isOnCellsOf, type Landmark } from "./landmarks.ts";
import { nearestOnFoot, stepsBetween } from "./route.ts";
import type { Situation } from "./senses.ts";

/** From the cell beside a portal, which is as far as routes lead, its own cell is no further than this. */
const THRESHOLD = 1.25;

/** Nothing if it cannot be walked to. */
export function stepInto(
  { view, me, layout }: Situation,
  place: Landmark<"zone" | "portal">,
): Errand | undefined {
  const nearest = (points: readonly Point[]): Point | undefined => nearestOnFoot(layout.terrain, me, points);
  // The host counts only a step from outside, so one whom it already sees inside must first step out.
  const seen = view.players.find(({ id }) => id === me.id) ?? me;
  if (inRect(place.rect, seen)) return errand("walk", nearest(place.outside));
  if (place.kind === "zone" || isOnCellsOf(place.rect, me)) return errand("walk", nearest(place.inside));
  const doorsteps = place.outside.filter((at) => place.inside.some((cell) => within(at, cell, THRESHOLD)));
  const doorstep = nearest(doorsteps);
  if (!doorstep || stepsBetween(layout.terrain, me, doorstep) > 0) return errand("walk", doorstep);
  return errand(
    "walk",
    place.inside.reduce((a, b) => (distance(doorstep, b) < distance(doorstep, a) ? b : a)),
  );
}

/** By the fewest portals. Within one area, only a portal that lands within a walk of the player will do. */
export function portalToward(situation: Situation, player: PlayerView): Errand | undefined {
  const { rules, me, layout, landmarks } = situation;
  const portalsLeft = ({ to }: Landmark<"portal">): number => {
    if (player.area !== me.area) return portalsBetween(rules, areaOfPlace(to), player.area, me.area);
    const landing = areaOfPlace(to) === me.area && pointOf(rules, to);
    return landing && Number.isFinite(stepsBetween(layout.terrain, player, landing))
      ? 0
      : Number.POSITIVE_INFINITY;
  };
  const [best] = landmarks
    .filter((each) => each.kind === "portal")
    .map((portal) => ({ left: portalsLeft(portal), way: stepInto(situation, portal) }))
    .filter(({ left, way }) => way && Number.isFinite(left))
    .sort((a, b) => a.left - b.left);
  return best?.way;
}

/** Infinity if every way leads back through `avoided`. */
function portalsBetween({ fixedAreas }: SharedRules, from: string, to: string, avoided: string): number {
  const counts = new Map([[from, 0]]);
  for (const [area, count] of counts) {
    if (area === to) return count;
    for (const object of area === avoided ? [] : (fixedAreas.get(area)?.objects ?? []))
      if (object.kind === "portal" && !counts.has(areaOfPlace(object.to)))
        counts.set(areaOfPlace(object.to), count + 1);
  }
  return Number.POSITIVE_INFINITY;
}

function pointOf({ fixedAreas }: SharedRules, place: PlaceName): Point | undefined {
  if (typeof place !== "string") return place;
  const area = areaOfPlace(place);
  return fixedAreas.get(area)?.objects.find(({ name }) => `${area}.${name}` === place);
}
