import type { EnemyView } from "../../src/client/index.ts";
import { circle, fill, INK, stroke } from "../art/art.ts";
import { creatureArt } from "../art/creatures.ts";
import type { Frame } from "./camera.ts";
import { crownOf, drawFigure, drawWake, type Figure } from "./figure.ts";
import { letter } from "./lettering.ts";
import type { Motion } from "./motion.ts";
import { type Scene, share } from "./scene.ts";

const DYING_MS = 900;

export function radiusOf({ content }: Scene, enemy: EnemyView): number {
  return content.enemies[enemy.type]?.radius ?? content.movement.radius;
}

export function drawEnemy(frame: Frame, scene: Scene, enemy: EnemyView, motion: Motion): void {
  const radius = radiusOf(scene, enemy);
  if (enemy.phase === "active" || motion.flashing) drawWake(frame, motion, radius, "#ffffff70");
  drawFigure(frame, {
    ...enemy,
    art: creatureArt(scene.content, enemy.type),
    radius,
    stride: motion.stride,
    tint: motion.flashing ? "#fff" : undefined,
    ...poseOf(enemy, progressOf(scene, enemy), motion.stateMs),
  });
}

function progressOf({ view }: Scene, { phaseStartedTick, phaseEndsTick }: EnemyView): number {
  return share(view.tick - phaseStartedTick, phaseEndsTick - phaseStartedTick);
}

function poseOf({ phase }: EnemyView, progress: number, stateMs: number): Partial<Figure> {
  switch (phase) {
    case "telegraph":
      return {
        reach: -progress,
        squash: 0.16 * progress,
        lean: -0.18 * progress + 0.04 * Math.sin(stateMs / 22),
      };
    case "active":
      return { reach: 1, squash: -0.08, lean: 0.22 };
    case "recovery":
      return { reach: 1 - progress, squash: 0.1 * (1 - progress), lean: 0.12 * (1 - progress) };
    case "stagger":
      return { lean: -0.2 + 0.18 * Math.sin(stateMs / 60) };
    case "dead": {
      const fall = share(stateMs, DYING_MS / 3);
      return {
        lean: -1.5 * fall,
        hop: 0.5 * Math.sin(fall * Math.PI),
        opacity: 1 - share(stateMs, DYING_MS) ** 2,
      };
    }
    default:
      return { squash: 0.03 * Math.sin(stateMs / 260) };
  }
}

/** What floats above every body. It is never a health bar: clients do not know an enemy's health. */
export function labelEnemy(frame: Frame, scene: Scene, enemy: EnemyView): void {
  const crown = crownOf({ ...enemy, radius: radiusOf(scene, enemy) });
  if (enemy.phase === "stagger") drawStars(frame, crown.x, crown.y + 0.15);
  if (enemy.phase === "telegraph" || enemy.chainTelegraph) letter(frame, "!", crown, 22, "#ffe66b");
  const attack = scene.content.enemies[enemy.type]?.attacks.find(({ shape }) => shape === "thrownPoint");
  const danger = attack && scene.dangers.find((each) => each.enemy === enemy.id && each.shape === "circle");
  if (!danger || !enemy.aim) return;
  // The missile lands as the warning fills, so either one tells a player when to be gone.
  const { at, fill: flown } = danger;
  const height = 0.6 * (1 - flown) + 7 * flown * (1 - flown);
  const missile = circle(
    enemy.x + (at.x - enemy.x) * flown,
    enemy.y + (at.y - enemy.y) * flown - height,
    0.17,
  );
  stroke(frame.pen, missile, "#ffd9a8", 0.1);
  fill(frame.pen, missile, "#3c4668");
}

function drawStars({ pen, nowMs }: Frame, x: number, y: number): void {
  for (let star = 0; star < 3; star++) {
    const angle = nowMs / 160 + (star * 2 * Math.PI) / 3;
    const [atX, atY] = [x + 0.38 * Math.cos(angle), y + 0.13 * Math.sin(angle)];
    const path = new Path2D(`M${atX} ${atY - 0.14}l.04 .1l.1 .04l-.1 .04l-.04 .1l-.04-.1l-.1-.04l.1-.04z`);
    stroke(pen, path, INK, 0.06);
    fill(pen, path, "#ffe66b");
  }
}
