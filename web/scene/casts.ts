import type { EnemyView, Point } from "../../src/client/index.ts";
import { circle, fill, stroke } from "../art/art.ts";
import type { Frame } from "./camera.ts";
import { drawDial } from "./figure.ts";
import { letter } from "./lettering.ts";
import { drawNockedShot } from "./projectiles.ts";
import { progressOf, type Scene } from "./scene.ts";

const HARM = "#ffb199";
const HELP = "#8dffb0";

/** The warning over a creature that is about to act, and whatever it sends on its way. */
export function drawCast(frame: Frame, scene: Scene, caster: EnemyView, crown: Point): void {
  if (caster.phase !== "telegraph" && !caster.chainTelegraph) return;
  const { content } = scene;
  const ability = content.abilities[caster.attack ?? ""];
  const attacks = content.enemies[caster.type]?.attacks ?? [];
  const attack = attacks.find(({ attackId }) => attackId === caster.attack) ?? attacks[0];
  const danger = scene.dangers.find(({ enemy }) => enemy === caster.id);
  // A danger fills ahead of the host's tick. The missile keeps pace, so both give the same deadline.
  const progress = danger?.fill ?? progressOf(scene.view, caster);

  // A pet's hits are no threat, so they get no warning.
  if (danger || attack?.harmless) {
    if (ability) letter(frame, ability.name ?? `${caster.attack}`, crown, 13, attack?.harmless ? HELP : HARM);
    else letter(frame, "!", crown, 22, "#ffe66b");
  }
  const radius = content.enemies[caster.type]?.radius ?? content.movement.radius;
  if (danger && attack?.charge) drawDial(frame, caster, radius + 0.45, progress, HARM);
  if (danger && attack?.shape === "projectile") {
    const { x, y, facing } = caster;
    const hand = { x: x + Math.cos(facing) * (radius + 0.3), y: y + Math.sin(facing) * (radius + 0.3) };
    drawNockedShot(frame, hand, attack.radius, progress);
  }
  if (!caster.aim || attack?.shape !== "thrownPoint") return;
  const target = { x: caster.aim[0], y: caster.aim[1] };
  if (attack.harmless) drawBlessing(frame, caster, target, progress);
  else drawMissile(frame, caster, target, progress);
}

function drawBlessing({ pen, nowMs }: Frame, from: Point, to: Point, progress: number): void {
  pen.setLineDash([0.02, 0.3]);
  pen.lineDashOffset = -(nowMs % 320) / 1000;
  stroke(pen, new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`), HELP, 0.13);
  pen.setLineDash([]);
  stroke(pen, circle(to.x, to.y, 1.2 - 0.5 * progress), HELP, 0.07);
}

function drawMissile({ pen }: Frame, from: Point, to: Point, flown: number): void {
  const height = 0.6 * (1 - flown) + Math.hypot(to.x - from.x, to.y - from.y) * flown * (1 - flown);
  const missile = circle(from.x + (to.x - from.x) * flown, from.y + (to.y - from.y) * flown - height, 0.15);
  stroke(pen, missile, "#ffd9a8", 0.1);
  fill(pen, missile, "#3c4668");
}
