import type { AbilityStatus } from "../client/ability-status.ts";
import type { ClientView } from "../client/client-view.ts";
import { type Danger, dangersIn } from "../client/danger.ts";
import type { Controls as Presses } from "../client/predicted-state.ts";
import { foesInView, girthOf, isInLine } from "../client/targeting.ts";
import type { EnemyView } from "../protocol/view.ts";
import type { Kit } from "../sim/core/inventory.ts";
import { hasLineOfSight } from "../sim/map/line-of-sight.ts";
import { TICK_SECS } from "../sim/math/time.ts";
import { directionTo, distance, type Point, point, within } from "../sim/math/vector.ts";
import { type Landmark, landmarksOf, withoutPortals } from "./landmarks.ts";
import { type Repertoire, reachOf, repertoireOf } from "./repertoire.ts";
import { type Shot, shotsAt } from "./shots.ts";
import { attackOf, type Velocities } from "./tracking.ts";
import { noteVisits, type Visits } from "./visits.ts";

/** All that a pilot knows, which is what a client knows. `me` is predicted, and `view` is as it came. */
export interface Senses extends ClientView {
  bag: Kit;
  dashReadyInMs: number;
  /** As `game.abilities`. Without it, a pilot casts nothing but the swing and the dash. */
  abilities?: readonly AbilityStatus[];
  /** The tick that would stamp a press made now. It is a round trip ahead of `view.tick`. */
  actTick: number;
  /** The host's clock, which the tide's times are on. */
  hostTimeMs: number;
  /** Measured over the last few views. Without it, every enemy is taken to stand still. */
  velocities?: Velocities;
  /** Where it has been. Without it, a pilot that explores passes over zones and props. */
  visits?: Visits;
}

/** What a pilot presses. */
export interface Controls extends Presses {
  /** The id of a door or a prop to interact with. */
  interact?: string;
  /** With `loose`, the point to throw at, or the id of the body to cast on. */
  at?: Point;
  target?: string;
}

/** From what a client sees to what a player presses. It is asked once a tick. */
export type Pilot = (senses: Senses) => Controls;

/** Asks a pilot, and keeps its `visits` up to date. */
export function askPilot(pilot: Pilot, senses: Senses & { visits: Visits }): Controls {
  noteVisits(senses.visits, senses, senses.actTick);
  const controls = pilot(senses);
  if (controls.interact !== undefined) senses.visits.ticks[controls.interact] = senses.actTick;
  return controls;
}

/** A living foe within the threat radius, as it will stand when a press made now reaches the host. */
export interface Foe {
  enemy: EnemyView;
  distance: number;
  /** The unit vector from the pilot to it. */
  toward: Point;
  /** The distance from which its main attack is sure to reach it. */
  reach: number;
  /** It is that close, and no wall would stop that attack. */
  inReach: boolean;
  /** In units a tick. */
  velocity: Point;
}

/** The senses, and what every force and reflex would otherwise work out for itself. Its layout has portals as water. */
export interface Situation extends Senses {
  /** Nearest first. */
  foes: Foe[];
  /** The dangers of those foes' attacks, but for projectiles. */
  dangers: Danger[];
  shots: Shot[];
  repertoire: Repertoire;
  landmarks: Landmark[];
}

/** A little more than the longest shipped lunge, so that a Charger stays in mind between the two of a chain. */
const THREAT_RADIUS = 11;
/** Beyond this, as when frames have stalled, a guess at where a foe has run to is worse than none. */
export const LONGEST_LEAD_TICKS = 25;

export function assess(senses: Senses): Situation {
  const { rules, view, me, bag, dashReadyInMs, actTick, hostTimeMs, velocities, visits } = senses;
  const landmarks = landmarksOf(senses);
  const layout = withoutPortals(senses);
  const repertoire = repertoireOf(senses);
  const radius = repertoire.casts.reduce((most, each) => Math.max(most, reachOf(rules, each)), THREAT_RADIUS);
  const enemies = foesInView(senses).filter((enemy) => within(me, enemy, radius));
  const foes = enemies
    .map((enemy) => foeFrom(senses, repertoire, enemy))
    .sort((a, b) => a.distance - b.distance);
  const strikers = enemies.filter((enemy) => attackOf(rules, enemy)?.shape !== "projectile");
  const dangers = dangersIn(rules, { ...view, enemies: strikers, projectiles: [] }, actTick);
  // Spreading `senses` and adding to it takes V8's slow path, which costs a soak several per cent.
  return {
    rules,
    view,
    me,
    layout,
    bag,
    dashReadyInMs,
    actTick,
    hostTimeMs,
    velocities,
    visits,
    foes,
    dangers,
    shots: shotsAt(senses),
    repertoire,
    landmarks,
  };
}

export function hasSightOf({ me, layout }: ClientView, body: Point): boolean {
  return hasLineOfSight(layout.terrain, me, body);
}

function foeFrom(senses: Senses, repertoire: Repertoire, enemy: EnemyView): Foe {
  const { rules, view, me, actTick } = senses;
  const velocity = lastingVelocity(senses, enemy);
  const ticks = Math.min(actTick - view.tick, LONGEST_LEAD_TICKS);
  const at = point(enemy.x + velocity.x * ticks, enemy.y + velocity.y * ticks);
  const toward = point(1, 0);
  directionTo(toward, me, at);
  const gap = distance(me, at);
  const reach = repertoire.reach + girthOf(rules, enemy);
  return {
    enemy,
    distance: gap,
    toward,
    reach,
    inReach: gap <= reach && (repertoire.shoots ? hasSightOf(senses, enemy) : isInLine(senses, me, enemy)),
    velocity,
  };
}

/** The part of an enemy's motion that can be expected to go on. */
function lastingVelocity({ rules, me, velocities }: Senses, enemy: EnemyView): Point {
  const seen = velocities?.[enemy.id];
  if (!seen || enemy.phase !== "idle") return point();
  // What outruns a player is a knockback or a warp, and is over in a moment.
  const topSpeed = Math.max(me.moveSpeed, rules.content.movement.moveSpeed);
  if (!within(point(), seen, topSpeed * TICK_SECS * 1.1)) return point();
  // One that comes at the pilot will stop to attack.
  const away = point();
  directionTo(away, me, enemy);
  const closing = Math.min(0, seen.x * away.x + seen.y * away.y);
  return point(seen.x - away.x * closing, seen.y - away.y * closing);
}
