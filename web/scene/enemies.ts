import type { EnemyView, PetView } from "../../src/client/index.ts";
import { circle, stroke } from "../art/art.ts";
import { creatureArt } from "../art/creatures.ts";
import { sailorFor } from "../art/sailors.ts";
import { drawAilments, drawStars } from "./ailments.ts";
import type { Frame } from "./camera.ts";
import { drawCast } from "./casts.ts";
import { crownOf, drawFigure, drawWake, type Figure, feetOf } from "./figure.ts";
import { letter } from "./lettering.ts";
import type { Motion } from "./motion.ts";
import { progressOf, type Scene, share } from "./scene.ts";

const DYING_MS = 900;

function radiusOf({ content }: Scene, enemy: EnemyView): number {
  return content.enemies[enemy.type]?.radius ?? content.movement.radius;
}

export function drawEnemy(frame: Frame, scene: Scene, enemy: EnemyView | PetView, motion: Motion): void {
  const radius = radiusOf(scene, enemy);
  if ("owner" in enemy && enemy.phase !== "dead") {
    // Only a friend stands in a ring.
    const { x, y } = feetOf({ ...enemy, radius });
    stroke(frame.pen, circle(x, y, radius * 1.6, radius * 0.7), sailorFor(enemy.owner).colour, 0.07);
  }
  if (enemy.phase === "active" || motion.flashing) drawWake(frame, motion, radius, "#ffffff70");
  drawFigure(frame, {
    ...enemy,
    art: creatureArt(scene.content, enemy.type),
    radius,
    stride: motion.stride,
    tint: motion.flashing ? "#fff" : undefined,
    ...poseOf(enemy, progressOf(scene.view, enemy), motion.stateMs),
  });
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
export function labelEnemy(frame: Frame, scene: Scene, enemy: EnemyView | PetView): void {
  if (enemy.phase === "dead") return;
  const body = { ...enemy, radius: radiusOf(scene, enemy) };
  const crown = crownOf(body);
  drawAilments(frame, scene, body);
  drawCast(frame, scene, enemy, crown);
  if (enemy.phase === "stagger") drawStars(frame, crown);
  if (enemy.phase === "idle" && "order" in enemy && enemy.order === "stay")
    letter(frame, "Staying", crown, 11);
}
