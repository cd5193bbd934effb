import type { BodyView, Point } from "../../src/client/index.ts";
import { circle, fill, INK, stamp, stroke } from "../art/art.ts";
import { badgeArt, STAR } from "../art/badges.ts";
import type { Frame } from "./camera.ts";
import { crownOf, feetOf } from "./figure.ts";
import type { Scene } from "./scene.ts";

const BADGE_SPACING = 0.42;

/** The effects on a body: a badge for each beneath it, a glow while one helps, and whatever holds it. */
export function drawAilments(frame: Frame, { content }: Scene, body: BodyView & { radius: number }): void {
  const { pen } = frame;
  const { effects, radius } = body;
  const feet = feetOf(body);
  const kinds = effects.flatMap(({ id }) => content.effects[id] ?? []);
  if (kinds.some(({ harmful }) => !harmful)) {
    const glow = circle(body.x, body.y - radius * 0.6, radius * 2.1);
    fill(pen, glow, "#ffffff1c");
    stroke(pen, glow, "#ffffff80", 0.04);
  }
  if (kinds.some(({ state }) => state === "rooted")) {
    const roots = new Path2D(`M${feet.x - 0.4} ${feet.y + 0.1}l.1-.5l.14 .45l.16-.35l.16 .35l.14-.45l.1 .5z`);
    stroke(pen, roots, INK, 0.08);
    fill(pen, roots, "#8fb04a");
  }
  if (kinds.some(({ state }) => state === "stunned")) drawStars(frame, crownOf(body));
  for (const [index, { id }] of effects.entries()) {
    const x = feet.x + (index - (effects.length - 1) / 2) * BADGE_SPACING;
    stamp(pen, badgeArt(content, id), { x, y: feet.y + 0.36 }, 0.028);
  }
}

export function drawStars({ pen, nowMs }: Frame, { x, y }: Point): void {
  for (let star = 0; star < 3; star++) {
    const angle = nowMs / 160 + (star * 2 * Math.PI) / 3;
    stamp(pen, STAR, { x: x + 0.38 * Math.cos(angle), y: y + 0.2 + 0.13 * Math.sin(angle) }, 0.02);
  }
}
