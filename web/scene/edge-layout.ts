// Finds each edge pointer a place that nothing else covers. All is in CSS pixels from the screen's corner.

import type { Point } from "../../src/client/index.ts";
import { type Bounds, boxAround, overlap } from "./camera.ts";

interface Size {
  width: number;
  height: number;
}

const MARGIN = 8;
/** Kept clear at the centre, where the player is. */
const PLAYER_ROOM = { width: 56, height: 64 };
/** The places to try, best first: so many steps in from the edge, and so many to one side. */
const DETOURS = Array.from({ length: 16 }, (_, inward) =>
  Array.from({ length: 15 }, (_, index) => ({ inward, aside: index - 7 })),
)
  .flat()
  .sort((a, b) => a.inward + 1.5 * Math.abs(a.aside) - (b.inward + 1.5 * Math.abs(b.aside)));

/**
 * A box for each pointer, as near as may be to where its direction leaves the screen. Earlier pointers get
 * the better places, and one that finds no room gets `undefined`.
 */
export function placeAtEdge(
  screen: Size,
  pointers: readonly (Size & { toward: Point })[],
  covered: readonly Bounds[],
): (Bounds | undefined)[] {
  const centre = { x: screen.width / 2, y: screen.height / 2 };
  const taken = [...covered, boxAround(centre, PLAYER_ROOM)];
  return pointers.map((pointer) => {
    const { toward, width, height } = pointer;
    const length = Math.hypot(toward.x, toward.y);
    const way = { x: toward.x / length, y: toward.y / length };
    const room = { x: centre.x - MARGIN - width / 2, y: centre.y - MARGIN - height / 2 };
    const reach = Math.min(room.x / Math.abs(way.x), room.y / Math.abs(way.y));
    for (const { inward, aside } of DETOURS) {
      const out = reach - inward * height;
      const x = clamp(way.x * out - way.y * aside * (height + 1), room.x);
      const y = clamp(way.y * out + way.x * aside * (height + 1), room.y);
      const box = boxAround({ x: centre.x + x, y: centre.y + y }, pointer);
      if (taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return box;
    }
    return undefined;
  });
}

function clamp(value: number, most: number): number {
  return Math.max(-most, Math.min(most, value));
}
