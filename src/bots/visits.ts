// A view does not show where a player has been. A player remembers it, and so does a bot.

import type { ClientView } from "../client/client-view.ts";
import { distanceTo } from "../sim/map/reach.ts";
import { inRect } from "../sim/math/rect.ts";
import { landmarksOf } from "./landmarks.ts";

/** Plain data, so that a scenario can save it. */
export interface Visits {
  /** When it last stepped into each zone or portal, or interacted with each door or prop, by the object's id. */
  ticks: Record<string, number>;
  /** The zones and portals that the host last had it in. */
  inside: string[];
  /** The portals that it was last at. The host never shows a body in one that it takes, only the new epoch. */
  entering: string[];
  epoch: number;
}

/** A body that has reported a step into a portal is this near to it still. */
const AT_PORTAL = 0.25;

export function newVisits(): Visits {
  return { ticks: {}, inside: [], entering: [], epoch: 0 };
}

/** Call it before each decision. `me` is the predicted body. */
export function noteVisits(visits: Visits, clientView: ClientView, tick: number): void {
  const { view, me } = clientView;
  const landmarks = landmarksOf(clientView);
  const seen = view.players.find(({ id }) => id === me.id) ?? me;
  const inside = landmarks
    .filter(({ kind, rect }) => kind !== "door" && rect && inRect(rect, seen))
    .map(({ id }) => id);
  for (const id of inside) if (!visits.inside.includes(id)) visits.ticks[id] = tick;
  if (me.epoch !== visits.epoch) for (const id of visits.entering) visits.ticks[id] = tick;
  visits.inside = inside;
  visits.entering = landmarks
    .filter((each) => each.kind === "portal" && distanceTo(me, each) <= AT_PORTAL)
    .map(({ id }) => id);
  visits.epoch = me.epoch;
}
