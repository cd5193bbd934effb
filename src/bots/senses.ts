import type { ClientView } from "../client/client-view.ts";
import { type Danger, dangersIn } from "../client/danger.ts";
import type { Controls } from "../client/predicted-player.ts";
import type { EnemyView } from "../protocol/view.ts";
import type { Kit } from "../sim/core/inventory.ts";
import { directionTo, distance, type Point, point, within } from "../sim/math/vector.ts";

/** All that a pilot knows, which is what a client knows. `me` is predicted, and `view` is as it came. */
export interface Senses extends ClientView {
  bag: Kit;
  dashReadyInMs: number;
  /** The tick that would stamp a press made now. It is a round trip ahead of `view.tick`. */
  actTick: number;
  /** The host's clock, which the tide's times are on. */
  hostTimeMs: number;
}

/** From what a client sees to what a player presses. It is asked once a tick. */
export type Pilot = (senses: Senses) => Controls;

/** A living enemy within the threat radius. */
export interface Foe {
  enemy: EnemyView;
  distance: number;
  /** The unit vector from the pilot to it. */
  toward: Point;
  /** The distance from which a swing is sure to reach it. */
  reach: number;
}

/** The senses, and what every force and reflex would otherwise work out for itself. */
export interface Situation extends Senses {
  /** Nearest first. */
  foes: Foe[];
  /** The dangers of those foes' attacks. */
  dangers: Danger[];
}

/** A little more than the longest shipped lunge, so that a Charger stays in mind between the two of a chain. */
const THREAT_RADIUS = 11;

export function assess(senses: Senses): Situation {
  const { rules, view, me, layout, bag, dashReadyInMs, actTick, hostTimeMs } = senses;
  const enemies = guardsOf(senses).filter((enemy) => within(me, enemy, THREAT_RADIUS));
  const foes = enemies.map((enemy) => foeFrom(senses, enemy)).sort((a, b) => a.distance - b.distance);
  const dangers = dangersIn(rules, { ...view, enemies }, actTick);
  // Spreading `senses` and adding to it takes V8's slow path, which costs a soak several per cent.
  return { rules, view, me, layout, bag, dashReadyInMs, actTick, hostTimeMs, foes, dangers };
}

/** The living enemies on the pilot's island. */
export function guardsOf({ view, me }: ClientView): EnemyView[] {
  return view.enemies.filter((enemy) => enemy.dock === me.dock && enemy.phase !== "dead");
}

function foeFrom({ rules, me }: ClientView, enemy: EnemyView): Foe {
  const { combat, movement } = rules.content;
  const toward = point(1, 0);
  directionTo(toward, me, enemy);
  const extraWidth = Math.max(0, (rules.looks.get(enemy.type)?.radius ?? 0) - movement.radius);
  return { enemy, distance: distance(me, enemy), toward, reach: combat.baseRange + extraWidth };
}
