// Abilities, effects, objects and scripts change the world only by queueing actions. So the order in which bodies step
// decides nothing, and none of them needs to import the systems that it sets off. src/sim/actions.ts runs them.

import { copyPoint, FRACTION, type Point, point } from "../math/vector.ts";
import type { Action } from "./definitions/action.ts";
import type { Entity } from "./entity.ts";
import { type EntityId, NOBODY } from "./ids.ts";
import { type Pool, take } from "./pool.ts";

export interface QueuedActions {
  /** Whose doing it is. The source of an effect may have left the world by the time of a pulse. */
  source: EntityId;
  /** `null` for actions on the world itself, such as opening a door. */
  target: Entity | null;
  actions: readonly Action[];
  /** The way that a knockback throws. */
  direction: Point;
  /** They run even if the target has fallen by then, as a revive must. */
  reachesFallen: boolean;
  /** Multiplies the damage of a hit, as a charge does. */
  boost: number;
  /**
   * What its source's power and weapon add was settled earlier, as it is when a projectile is fired. Then `boost`
   * includes that, and `force` multiplies its knockback.
   */
  isSettled: boolean;
  force: number;
  /** Whom "the target" in a player's condition is. Without one, it is their nearest foe. */
  about: EntityId;
}

export type ActionQueue = Pool<QueuedActions>;

/** Returns the entry, for the caller to change what the defaults do not suit. */
export function queueActions(
  queue: ActionQueue,
  source: EntityId,
  target: Entity,
  actions: readonly Action[],
): QueuedActions {
  const entry = take(queue, blankEntry);
  entry.source = source;
  entry.target = target;
  entry.actions = actions;
  entry.reachesFallen = false;
  entry.boost = 1;
  entry.isSettled = false;
  entry.about = target.id;
  copyPoint(entry.direction, target.cast.direction);
  return entry;
}

export function queueWorldActions(queue: ActionQueue, actions: readonly Action[]): void {
  const entry = take(queue, blankEntry);
  entry.source = NOBODY;
  entry.target = null;
  entry.actions = actions;
}

function blankEntry(): QueuedActions {
  return {
    source: NOBODY,
    target: null,
    actions: [],
    direction: point(),
    reachesFallen: false,
    boost: FRACTION,
    isSettled: false,
    force: FRACTION,
    about: NOBODY,
  };
}
