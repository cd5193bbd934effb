import type { Danger, Layout, Point } from "../../src/client/index.ts";
import { castRay } from "../../src/sim/map/line-of-sight.ts";
import { circle, fill, stroke } from "../art/art.ts";
import type { Frame } from "./camera.ts";

/** Past this much of the warning, the edge thickens and turns white: dash now. */
const URGENT = 0.75;

/** A shooter's line is as long as its range, but the shot will stop at the first wall. */
export function endedAtWalls(danger: Danger, { terrain }: Pick<Layout, "terrain">): Danger {
  if (danger.shape !== "line") return danger;
  const { at, to } = danger;
  const length = Math.hypot(to.x - at.x, to.y - at.y);
  if (length === 0) return danger;
  const way = { x: (to.x - at.x) / length, y: (to.y - at.y) / length };
  const clear = castRay(terrain, at, way, length);
  return clear < length ? { ...danger, to: { x: at.x + way.x * clear, y: at.y + way.y * clear } } : danger;
}

/** A telegraph's true area. A light edge on a dark one reads on any ground, whatever colours one sees. */
export function drawDanger({ pen }: Frame, danger: Danger): void {
  const area = areaOf(danger, 1);
  if (danger.shape === "unaimed") {
    // Its line is not fixed, so a ring closes on the enemy and a dashed one shows how far it could come.
    pen.setLineDash([0.25, 0.45]);
    stroke(pen, area, "#ff5a4a99", 0.06);
    pen.setLineDash([]);
    const ring = circle(danger.at.x, danger.at.y, 0.7 + 1.5 * (1 - danger.fill));
    fill(pen, ring, "#ff8a6640");
    stroke(pen, ring, "#5c0d1a", 0.12);
    stroke(pen, ring, "#ffb199", 0.06);
    return;
  }
  const filled = areaOf(danger, danger.fill);
  const urgent = danger.fill > URGENT;
  fill(pen, area, "#ff8a6658");
  fill(pen, filled, "#f0281e94");
  stroke(pen, filled, "#ffd9a8", 0.04);
  stroke(pen, area, "#5c0d1a", urgent ? 0.15 : 0.11);
  stroke(pen, area, urgent ? "#fff" : "#ff9478", urgent ? 0.08 : 0.05);
  if (danger.shape === "line") stroke(pen, chevrons(danger.at, danger.to), "#ffffffa0", 0.08);
}

/** The area, grown `share` of the way from where it starts. */
function areaOf(danger: Danger, share: number): Path2D {
  const { at, radius } = danger;
  const path = new Path2D();
  if (danger.shape === "line") {
    const { to } = danger;
    const angle = Math.atan2(to.y - at.y, to.x - at.x);
    path.arc(at.x, at.y, radius, angle + Math.PI / 2, angle - Math.PI / 2);
    path.arc(
      at.x + (to.x - at.x) * share,
      at.y + (to.y - at.y) * share,
      radius,
      angle - Math.PI / 2,
      angle + Math.PI / 2,
    );
  } else if (danger.shape === "arc") {
    path.moveTo(at.x, at.y);
    path.arc(at.x, at.y, radius * share, danger.facing - danger.width / 2, danger.facing + danger.width / 2);
  } else {
    return circle(at.x, at.y, radius * share);
  }
  path.closePath();
  return path;
}

function chevrons(from: Point, to: Point): Path2D {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const path = new Path2D();
  for (let along = 1.2; along < length; along += 1.2) {
    path.moveTo(from.x + x * (along - 0.3) - y * 0.3, from.y + y * (along - 0.3) + x * 0.3);
    path.lineTo(from.x + x * along, from.y + y * along);
    path.lineTo(from.x + x * (along - 0.3) + y * 0.3, from.y + y * (along - 0.3) - x * 0.3);
  }
  return path;
}
