// A tree lays itself out: the root on the left, and children from the top in the order in which they run.
// So the picture cannot disagree with the order, and a file holds no positions to clutter its diffs.

import type { Point } from "../../../src/client/index.ts";
import { childIds, nodeOf, parentOf, type Tree } from "./edits.ts";

/** In CSS pixels. */
export const BOX = { width: 172, height: 52 };
const COLUMN = 224;
const ROW = 66;
const MARGIN = 28;

interface Placed extends Point {
  /** It is not under the root, so it never runs. */
  loose: boolean;
}

/** Each node's corner, with parents before their children. */
export function layOut(tree: Tree): { places: Map<string, Placed>; width: number; height: number } {
  const places = new Map<string, Placed>();
  let rows = 0;
  let width = 0;
  const place = (id: string, depth: number, loose: boolean): Placed[] => {
    if (places.has(id) || !nodeOf(tree, id)) return [];
    const placed = { x: MARGIN + depth * COLUMN, y: 0, loose };
    places.set(id, placed);
    width = Math.max(width, placed.x + BOX.width + MARGIN);
    const ys = childIds(tree, id).flatMap((child) => place(child, depth + 1, loose).map(({ y }) => y));
    placed.y = ys.length > 0 ? (Math.min(...ys) + Math.max(...ys)) / 2 : MARGIN + rows++ * ROW;
    return [placed];
  };
  place(tree.root, 0, false);
  const ids = Object.keys(tree.nodes);
  // A cycle in a file has no top, so whatever is left over comes last.
  for (const id of [...ids.filter((each) => parentOf(tree, each) === undefined), ...ids]) {
    if (places.has(id)) continue;
    rows += 0.4;
    place(id, 0, true);
  }
  return { places, width, height: rows * ROW + 2 * MARGIN };
}
