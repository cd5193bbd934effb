// What bodies are doing. A view has no velocities: a player reads them from how bodies move between frames, and so
// does a bot.

import type { SharedRules } from "../content/shared-rules.ts";
import type { EnemyView, View } from "../protocol/view.ts";
import type { AbilityOutline } from "../sim/core/definitions/ability.ts";
import { directionOf } from "../sim/math/angle.ts";
import { type Point, point } from "../sim/math/vector.ts";

/** Where the enemies stood in one view, by id. Plain data, so that a scenario can save it. */
export interface Sighting {
  tick: number;
  places: Record<string, Point>;
}

/** In units a tick, by an enemy's id. One that stands still has none. */
export type Velocities = Readonly<Record<string, Point>>;

/** Positions are rounded on the wire, so the step of a single tick is a poor measure. */
const SPAN_TICKS = 4;

/** Adds a view to the recent ones, which are oldest first, and measures how each enemy has moved over them. */
export function track(recent: Sighting[], { tick, enemies }: View): Velocities {
  // After a restart the host's ticks may go back.
  if (tick < (recent[recent.length - 1]?.tick ?? tick)) recent.length = 0;
  if (tick !== recent[recent.length - 1]?.tick) {
    const places: Sighting["places"] = {};
    for (const { id, x, y } of enemies) places[id] = point(x, y);
    recent.push({ tick, places });
  }
  while ((recent[1]?.tick ?? tick) <= tick - SPAN_TICKS) recent.shift();
  const [oldest] = recent as [Sighting];
  const ticks = tick - oldest.tick;
  const velocities: Record<string, Point> = {};
  for (const { id, x, y } of enemies) {
    const was = oldest.places[id];
    if (was && ticks > 0 && (was.x !== x || was.y !== y))
      velocities[id] = point((x - was.x) / ticks, (y - was.y) / ticks);
  }
  return velocities;
}

/** The way that a body or a projectile faces. `Math.cos` differs between engines, and a scenario's hash must not. */
export function headingOf({ facing }: { facing: number }): Point {
  return directionOf(facing / (2 * Math.PI));
}

/** The attack that an enemy has under way. */
export function attackOf({ looks }: SharedRules, enemy: EnemyView): AbilityOutline | undefined {
  return looks.get(enemy.type)?.attacks.find(({ id }) => id === enemy.attack);
}
