import type { EnemyView, PetView } from "../../src/client/index.ts";
import { circle, stroke } from "../art/art.ts";
import { creatureArt } from "../art/creatures.ts";
import { sailorFor } from "../art/sailors.ts";
import { drawAilments, drawStars } from "./ailments.ts";
import type { Frame } from "./camera.ts";
import { drawCast } from "./casts.ts";
import { crownOf, drawBar, drawFigure, drawWake, type Figure, feetOf } from "./figure.ts";
import { letter } from "./lettering.ts";
import type { Motion } from "./motion.ts";
import { progressOf, type Scene, share } from "./scene.ts";
import { sideOf, teamColour } from "./sides.ts";

const DYING_MS = 900;

function radiusOf({ content }: Scene, enemy: EnemyView): number {
  return content.enemies[enemy.type]?.radius ?? content.movement.radius;
}

export function drawEnemy(frame: Frame, scene: Scene, enemy: EnemyView | PetView, motion: Motion): void {
  const radius = radiusOf(scene, enemy);
  if (enemy.phase !== "dead") drawTeamRing(frame, enemy, radius);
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

/** A friend stands in a ring, a neutral in a dotted one and a rival in a diamond. A plain enemy has no mark. */
function drawTeamRing({ pen }: Frame, enemy: EnemyView | PetView, radius: number): void {
  const side = sideOf(enemy);
  if (side === "enemy") return;
  const { x, y } = feetOf({ ...enemy, radius });
  const [across, down] = [radius * 2.1, radius];
  const ring =
    side === "rival"
      ? new Path2D(`M${x - across} ${y}L${x} ${y - down}L${x + across} ${y}L${x} ${y + down}z`)
      : circle(x, y, radius * 1.6, radius * 0.7);
  if (side === "neutral") pen.setLineDash([0.02, 0.16]);
  stroke(pen, ring, "owner" in enemy ? sailorFor(enemy.owner).colour : teamColour(enemy), 0.07);
  pen.setLineDash([]);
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

/** What floats above every body. Clients know the health only of a type that has `showHealth`. */
export function labelEnemy(frame: Frame, scene: Scene, enemy: EnemyView | PetView): void {
  if (enemy.phase === "dead") return;
  const body = { ...enemy, radius: radiusOf(scene, enemy) };
  const head = crownOf(body);
  // A pet's bar shows only once it is hurt, as a player's does.
  const health = "owner" in enemy && enemy.health === 1 ? null : enemy.health;
  if (health !== null) drawBar(frame, head, Math.max(0.8, 2 * body.radius), health, teamColour(enemy));
  const crown = health === null ? head : { x: head.x, y: head.y - 0.35 };
  drawAilments(frame, scene, body);
  drawCast(frame, scene, enemy, crown);
  if (enemy.phase === "stagger") drawStars(frame, crown);
  if (enemy.phase === "idle" && "order" in enemy && enemy.order === "stay")
    letter(frame, "Staying", crown, 11);
}
