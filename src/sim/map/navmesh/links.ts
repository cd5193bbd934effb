// Each polygon's neighbours, worked out when a search first steps from it.

import { type Mesh, NO_POLYGON, newOutline, patchOf, tileOfLane, traceOutline } from "./mesh.ts";
import type { Patch } from "./patches.ts";

/**
 * A link is a polygon and, in its lowest bits, the side from which its tile is entered. A search keeps a node for
 * each link, so a polygon on a tile's border may have more than one.
 */
export const ENTRY_BITS = 2;
export const NO_LINK = -1;

/** How a step leaves its tile. A polygon's links are in this order. */
const SAME_TILE = 0;
const LEFT = 1;
const UP = 2;
const RIGHT = 3;
const DOWN = 4;
/** By the way of the step. */
const ENTRIES = [0, 2, 3, 0, 1];

const outline = newOutline();

/** Where a polygon's links begin in `mesh.links`. `NO_LINK` ends them. */
export function firstLinkOf(mesh: Mesh, polygon: number): number {
  return (polygon < mesh.firstLinks.length && mesh.firstLinks[polygon]) || addLinks(mesh, polygon);
}

function addLinks(mesh: Mesh, polygon: number): number {
  const patch = patchOf(mesh, polygon);
  const first = mesh.linkCount;
  traceOutline(outline, mesh, patch);
  if (first + outline.count >= mesh.links.length) mesh.links = grown(mesh.links, Int32Array);
  for (let way = SAME_TILE, lastWay = SAME_TILE; way <= lastWay; way++) {
    for (let edge = 0; edge < outline.count; edge++) {
      const next = outline.neighbours[edge] as number;
      if (next === NO_POLYGON) continue;
      const itsWay = wayBetween(patch, patchOf(mesh, next));
      if (itsWay === way) mesh.links[mesh.linkCount++] = (next << ENTRY_BITS) | (ENTRIES[way] as number);
      lastWay = Math.max(lastWay, itsWay);
    }
  }
  mesh.links[mesh.linkCount++] = NO_LINK;
  if (polygon >= mesh.firstLinks.length) mesh.firstLinks = grown(mesh.firstLinks, Int32Array, polygon);
  mesh.firstLinks[polygon] = first;
  return first;
}

function wayBetween(from: Patch, to: Patch): number {
  const across = tileOfLane(to.left) - tileOfLane(from.left);
  if (across !== 0) return across < 0 ? LEFT : RIGHT;
  const down = tileOfLane(to.top) - tileOfLane(from.top);
  if (down !== 0) return down < 0 ? UP : DOWN;
  return SAME_TILE;
}

/** A copy with room for twice `past`. */
export function grown<List extends Int32Array | Float64Array>(
  list: List,
  Kind: new (length: number) => List,
  past = list.length,
): List {
  const longer = new Kind(Math.max(256, 2 * past));
  longer.set(list);
  return longer;
}
