import type { Point, ProjectileView } from "../../src/client/index.ts";
import { abilityColour, isOrb } from "../art/abilities.ts";
import { type Art, faintly, fill, limb, oval, patch, solid, stamp } from "../art/art.ts";
import { sailorFor } from "../art/sailors.ts";
import type { Frame } from "./camera.ts";
import { burst, type Effect } from "./effects.ts";
import { chartOf, islandsIn, onChart, type Scene } from "./scene.ts";

const HOSTILE = "#ff4a3d";
/** For a friendly creature's plain attack, which has no file to take a colour from. */
const PLAIN = "#bff3ff";
/** In a crowd of shots, a player must find their own and the hostile ones first. */
const OTHERS_OPACITY = 0.7;

// Harm to a player differs from the rest in shape as well as colour. Each is drawn for a radius of 5, flying to the right.
const BARB: Art = [
  solid(
    "M8 0L4.2 1.8L5.7 5.7L1.8 4.2L0 8L-1.8 4.2L-5.7 5.7L-4.2 1.8L-8 0L-4.2-1.8L-5.7-5.7L-1.8-4.2L0-8L1.8-4.2L5.7-5.7L4.2-1.8z",
    HOSTILE,
  ),
  patch(oval(0, 0, 2.2), "#fff0d8"),
];
const arrow = (colour: string): Art => [
  limb("M-15 0H0M-18-2.5L-14 0L-18 2.5", "#f4ead2", 1.4),
  solid("M8 0L-2-4.5L0 0L-2 4.5z", colour),
];
const orb = (colour: string): Art => [solid(oval(0, 0, 5), colour), patch(oval(1.2, 0, 2.4), "#fff")];
const ART_RADIUS = 5;
/** A smaller one could not be seen. */
const LEAST_RADIUS = 0.14;
const TRAIL_SECS = 0.09;
const LONGEST_TRAIL = 2;
/** After a longer gap between two frames, such as a jump in a replay, what has gone did not end just now. */
const LONGEST_GAP_MS = 300;
/** More bursts than this in one frame would cost much and show nothing more. */
const MOST_BURSTS = 24;

export function shotColour({ content }: Scene, { hostile, ability }: ProjectileView): string {
  const definition = content.abilities[ability];
  return hostile ? HOSTILE : definition ? abilityColour(definition) : PLAIN;
}

/** Your own has a white trail, and a friend's has one of their colour. */
export function drawProjectile({ pen, nowMs }: Frame, scene: Scene, shot: ProjectileView): void {
  const { x, y, facing, hostile, owner } = shot;
  const colour = shotColour(scene, shot);
  const radius = Math.max(LEAST_RADIUS, shot.radius);
  const length = Math.min(LONGEST_TRAIL, shot.speed * TRAIL_SECS, Math.hypot(x - shot.fromX, y - shot.fromY));
  const trail = new Path2D();
  trail.moveTo(x - Math.cos(facing) * length, y - Math.sin(facing) * length);
  trail.arc(x, y, radius, facing - Math.PI / 2, facing + Math.PI / 2);
  const isYours = owner === scene.you;
  const isPlayers = scene.view.players.some(({ id }) => id === owner);
  faintly(pen, 0.5, () => fill(pen, trail, isYours ? "#fff" : isPlayers ? sailorFor(owner).colour : colour));
  const scale = radius / ART_RADIUS;
  if (hostile) {
    stamp(pen, BARB, shot, scale, (nowMs / 120) % (2 * Math.PI));
    return;
  }
  const definition = scene.content.abilities[shot.ability];
  const art = definition && isOrb(definition) ? orb(colour) : arrow(colour);
  faintly(pen, isYours || !scene.you ? 1 : OTHERS_OPACITY, () => stamp(pen, art, shot, scale, facing));
}

/** A hostile shot swells in its shooter's hand until it is fired. */
export function drawNockedShot({ pen, nowMs }: Frame, hand: Point, radius: number, progress: number): void {
  const scale = (Math.max(LEAST_RADIUS, radius) * progress) / ART_RADIUS;
  stamp(pen, BARB, hand, scale, (nowMs / 240) % (2 * Math.PI));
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
      ...burst(shot, 0.35 + shot.radius, shotColour(scene, shot)),
      chart: chartOf(scene),
      startMs: scene.nowMs,
    }));
}
