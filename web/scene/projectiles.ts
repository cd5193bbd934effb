import type { Point, ProjectileView } from "../../src/client/index.ts";
import { type Art, fill, oval, patch, solid, stamp } from "../art/art.ts";
import type { Frame } from "./camera.ts";
import { burst, type Effect } from "./effects.ts";
import { chartOf, islandsIn, onChart, type Scene } from "./scene.ts";

export const HOSTILE = "#ff4a3d";
export const FRIENDLY = "#bff3ff";

// They differ in shape as well as colour. Each is drawn for a radius of 5, flying to the right.
const BARB: Art = [
  solid(
    "M8 0L4.2 1.8L5.7 5.7L1.8 4.2L0 8L-1.8 4.2L-5.7 5.7L-4.2 1.8L-8 0L-4.2-1.8L-5.7-5.7L-1.8-4.2L0-8L1.8-4.2L5.7-5.7L4.2-1.8z",
    HOSTILE,
  ),
  patch(oval(0, 0, 2.2), "#fff0d8"),
];
const DART: Art = [solid("M8 0Q2-5-6-4L-3 0L-6 4Q2 5 8 0z", FRIENDLY), patch("M6 0L-1-1.5V1.5z", "#fff")];
const ART_RADIUS = 5;
/** A smaller one could not be seen. */
const LEAST_RADIUS = 0.14;
const TRAIL_SECS = 0.09;
const LONGEST_TRAIL = 2;
/** After a longer gap between two frames, such as a jump in a replay, what has gone did not end just now. */
const LONGEST_GAP_MS = 300;
/** More bursts than this in one frame would cost much and show nothing more. */
const MOST_BURSTS = 24;

export function drawProjectile({ pen, nowMs }: Frame, shot: ProjectileView): void {
  const { x, y, facing, hostile } = shot;
  const radius = Math.max(LEAST_RADIUS, shot.radius);
  const length = Math.min(LONGEST_TRAIL, shot.speed * TRAIL_SECS, Math.hypot(x - shot.fromX, y - shot.fromY));
  const trail = new Path2D();
  trail.moveTo(x - Math.cos(facing) * length, y - Math.sin(facing) * length);
  trail.arc(x, y, radius * (hostile ? 1 : 0.6), facing - Math.PI / 2, facing + Math.PI / 2);
  fill(pen, trail, `${hostile ? HOSTILE : FRIENDLY}80`);
  stamp(
    pen,
    hostile ? BARB : DART,
    shot,
    radius / ART_RADIUS,
    hostile ? (nowMs / 120) % (2 * Math.PI) : facing,
  );
}

/** No event tells of a projectile's end, so each is found by its absence from the scene after `last`. */
export function burstsSince(last: Scene | undefined, scene: Scene, shows: (at: Point) => boolean): Effect[] {
  if (!last?.view.projectiles.length || chartOf(last) !== chartOf(scene)) return [];
  const gapMs = scene.nowMs - last.nowMs;
  if (gapMs < 0 || gapMs > LONGEST_GAP_MS) return [];
  const islands = islandsIn(scene);
  const flying = new Set(scene.view.projectiles.map(({ id }) => id));
  return last.view.projectiles
    .filter(({ id, area }) => !flying.has(id) && islands.some((island) => island.area === area))
    .map((shot) => ({ ...shot, ...onChart(islands, shot) }))
    .filter(shows)
    .slice(0, MOST_BURSTS)
    .map((shot) => ({
      ...burst(shot, 0.35 + shot.radius, shot.hostile ? HOSTILE : FRIENDLY),
      chart: chartOf(scene),
      startMs: scene.nowMs,
    }));
}
