// A player's abilities in the world: the aim, the windup or the charge, and the landing. All are pale, so that none
// is taken for a danger.

import type { CastOptions, Content, Layout, PlayerView, Point } from "../../src/client/index.ts";
import { castRay } from "../../src/sim/map/line-of-sight.ts";
import { abilityColour } from "../art/abilities.ts";
import { circle, faintly, fill, stroke } from "../art/art.ts";
import type { Flourish, Frame } from "./camera.ts";
import { drawDial } from "./figure.ts";
import type { Motion } from "./motion.ts";
import { luckAt } from "./noise.ts";
import { type Scene, share } from "./scene.ts";

type Ability = Content["abilities"][string];
type Attack = NonNullable<Ability["attack"]>;

const LANDING_MS = 380;
/** The mark on a body that an ability is cast on. */
const MARK_RADIUS = 0.8;
const MOST_MOTES = 24;

/** A ring that fills round a player as they charge or wind up, and the ground that an arc or a slam will cover. */
export function drawWindup(frame: Frame, { content }: Scene, player: PlayerView, { stateMs }: Motion): void {
  const ability = player.ability === null ? undefined : content.abilities[player.ability];
  if (player.state !== "windup" || !ability?.attack) return;
  const { pen, nowMs } = frame;
  const { attack } = ability;
  const colour = abilityColour(ability);
  const done = share(stateMs, player.charging ? (attack.charge?.ms ?? 0) : attack.telegraphMs);
  const area = areaOf(attack, player, player.facing);
  if (area) faintly(pen, 0.1 + 0.15 * done, () => fill(pen, area, colour));
  // The short windup after a charge would only make the full ring flicker.
  if (attack.charge && !player.charging) return;
  const isFull = player.charging && done === 1;
  drawDial(frame, player, 0.85 + (isFull ? 0.04 * Math.sin(nowMs / 60) : 0), done, isFull ? "#fff" : colour);
}

/** Where an ability would go if it were let go now. `at` is the point of a throw, and `direction` reaches its `target`. */
export function drawAim(
  { pen }: Frame,
  { content }: Scene,
  terrain: Layout["terrain"],
  ability: Ability,
  from: Point,
  { direction, at, target }: CastOptions & { direction: Point },
): void {
  const { attack } = ability;
  if (!attack || ability.side === "self") return;
  const colour = abilityColour(ability);
  const facing = Math.atan2(direction.y, direction.x);
  let path = target
    ? circle(from.x + direction.x, from.y + direction.y, MARK_RADIUS)
    : areaOf(attack, from, facing);
  if (!path) {
    path = new Path2D();
    const range = attack.shape === "lunge" ? (attack.lungeSpeed * attack.activeMs) / 1000 : attack.range;
    const most = at ? Math.min(range, Math.hypot(at.x - from.x, at.y - from.y)) : range;
    const passesWalls = attack.shape === "thrownPoint" && !content.combat.wallsStopAttacks;
    for (const angle of anglesOf(attack, facing)) {
      const way = { x: Math.cos(angle), y: Math.sin(angle) };
      const length = passesWalls ? most : castRay(terrain, from, way, most);
      const end = { x: from.x + way.x * length, y: from.y + way.y * length };
      path.moveTo(from.x + way.x * Math.min(1, length), from.y + way.y * Math.min(1, length));
      path.lineTo(end.x, end.y);
      if (at) path.addPath(circle(end.x, end.y, attack.radius));
    }
  }
  pen.setLineDash([0.2, 0.25]);
  stroke(pen, path, "#1d223370", 0.13);
  stroke(pen, path, colour, 0.07);
  pen.setLineDash([]);
}

/** The outer edges of a fan, or its one line. */
function anglesOf({ shape, count = 1, spread = 0 }: Attack, facing: number): number[] {
  const half = (spread * Math.PI) / 360;
  return shape === "projectile" && count > 1 && spread < 360 ? [facing - half, facing + half] : [facing];
}

/** The ground that an ability covers round its caster, if it covers any. */
function areaOf({ shape, radius, arc }: Attack, { x, y }: Point, facing: number): Path2D | undefined {
  if (shape === "slamCircle") return circle(x, y, radius);
  if (shape !== "arc") return undefined;
  const half = (arc * Math.PI) / 360;
  const path = new Path2D();
  path.moveTo(x, y);
  path.arc(x, y, radius, facing - half, facing + half);
  path.closePath();
  return path;
}

/** An ability lands. `to` is its point or its target, or else lies along its aim. A projectile is drawn as it flies. */
export function landingOf(ability: Ability, from: Point, to: Point, facing: number): Flourish[] {
  const { attack, direct } = ability;
  if (!attack || attack.shape === "projectile") return [];
  const colour = abilityColour(ability);
  const draw = (pen: CanvasRenderingContext2D, age: number): void => {
    const grown = 1 - (1 - age) ** 4;
    if (attack.shape === "arc") {
      fill(pen, crescent(attack, from, facing, Math.min(1, age * 4)), colour);
    } else if (attack.shape === "lunge") {
      stroke(pen, lineBetween(from, to, grown), colour, 0.5 * (1 - age));
    } else {
      const { x, y } = attack.shape === "slamCircle" ? from : to;
      const ring = circle(x, y, (direct ? MARK_RADIUS : attack.radius) * (0.4 + 0.6 * grown));
      if (attack.shape === "thrownPoint") stroke(pen, lineBetween(from, to, 1), colour, 0.16 * (1 - age));
      faintly(pen, 0.2, () => fill(pen, ring, colour));
      stroke(pen, ring, colour, 0.16);
    }
  };
  const landing: Flourish = {
    lastsMs: LANDING_MS,
    draw: ({ pen }, age) => faintly(pen, 1 - age * age, () => draw(pen, age)),
  };
  if (ability.side === "foes") return [landing];
  const spread = direct ? MARK_RADIUS : attack.radius;
  return [landing, motes(attack.shape === "thrownPoint" ? to : from, spread, colour)];
}

/** Help rises from the ground that it fell on, where harm only flashes. */
function motes({ x, y }: Point, radius: number, colour: string): Flourish {
  const seed = Math.random() * 1e6;
  const count = Math.min(MOST_MOTES, Math.ceil(5 + 4 * radius));
  return {
    lastsMs: 2 * LANDING_MS,
    draw({ pen }, age) {
      const stars = new Path2D();
      const size = 0.16 * Math.sin(Math.PI * age);
      for (let mote = 0; mote < count; mote++) {
        const [angle, out] = [luckAt(seed, mote) * 2 * Math.PI, Math.sqrt(luckAt(seed, mote, 1)) * radius];
        const across = x + Math.cos(angle) * out;
        const down = y + Math.sin(angle) * out - age * (0.6 + luckAt(seed, mote, 2));
        stars.moveTo(across - size, down);
        stars.lineTo(across + size, down);
        stars.moveTo(across, down - size);
        stars.lineTo(across, down + size);
      }
      stroke(pen, stars, colour, size / 2);
    },
  };
}

function crescent({ radius, arc }: Attack, { x, y }: Point, facing: number, swept: number): Path2D {
  const width = (arc * Math.PI) / 180;
  const start = facing - width / 2;
  const path = new Path2D();
  path.arc(x, y, radius, start, start + width * swept);
  // It thins toward its tail.
  for (let part = 1; part >= 0; part -= 1 / 16) {
    const [angle, inner] = [start + width * swept * part, radius * (1 - 0.45 * part)];
    path.lineTo(x + Math.cos(angle) * inner, y + Math.sin(angle) * inner);
  }
  return path;
}

function lineBetween(from: Point, to: Point, part: number): Path2D {
  return new Path2D(`M${from.x} ${from.y}l${(to.x - from.x) * part} ${(to.y - from.y) * part}`);
}
