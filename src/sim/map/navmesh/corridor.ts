// A* over the polygons, which can pause after any expansion. It measures between the middles of edges, and breaks
// ties, as Detour does. Replays depend on both.

import { FRACTION, point } from "../../math/vector.ts";
import type { Ground } from "./ground.ts";
import { ENTRY_BITS, firstLinkOf, grown, NO_LINK } from "./links.ts";
import { NO_POLYGON, patchOf, portalBetween } from "./mesh.ts";
import { isFree, type Patch } from "./patches.ts";
import type { Spot } from "./sample.ts";
import { isSpent, type Work } from "./work.ts";

/** A shade under 1, so that rounding never makes the estimate too high. */
const ESTIMATE_SHARE = 0.999;
const NO_NODE = -1;
const NOT_QUEUED = -1;

const portalStart = point(FRACTION, FRACTION);
const portalEnd = point(FRACTION, FRACTION);

/** The first `count` polygons lead from a search's start to its end. */
export interface Corridor {
  polygons: Int32Array;
  count: number;
}

/** Its nodes are kept in columns, so that a long search leaves the collector nothing to trace. */
export class CorridorSearch {
  #count = 0;
  /** By key, which is the link that leads to it. It is never cleared: a node counts only if it has that key. */
  #nodeOfKey = new Int32Array(0);
  #keys = new Int32Array(0);
  #parents = new Int32Array(0);
  #xs = new Float64Array(0);
  #ys = new Float64Array(0);
  #costs = new Float64Array(0);
  #totals = new Float64Array(0);
  /** The open nodes as a binary heap by their totals, and each node's place in it. */
  #heap = new Int32Array(0);
  #places = new Int32Array(0);
  #queued = 0;
  #last = NO_NODE;

  begin(from: Spot): void {
    this.#count = 0;
    this.#queued = 0;
    const node = this.#add(from.polygon << ENTRY_BITS);
    this.#xs[node] = from.at.x;
    this.#ys[node] = from.at.y;
    this.#costs[node] = 0;
    this.#totals[node] = 0;
    this.#siftUp(node, this.#queued++);
  }

  /** False if the work ran out first. The two spots must be joined. */
  advance(ground: Ground, to: Spot, work: Work): boolean {
    for (; !isSpent(work); work.done++) {
      if (this.#queued === 0) throw new Error("The navmesh does not match its map. Build the content again.");
      this.#last = this.#pop();
      if (this.#polygonOf(this.#last) === to.polygon) return true;
      this.#expand(ground, this.#last, to);
    }
    return false;
  }

  /** Call it once the search has ended. */
  trace(out: Corridor): void {
    out.count = 0;
    for (let node = this.#last; node !== NO_NODE; node = this.#parents[node] as number) out.count++;
    if (out.count > out.polygons.length) out.polygons = grown(out.polygons, Int32Array, out.count);
    for (let node = this.#last, at = out.count; node !== NO_NODE; node = this.#parents[node] as number)
      out.polygons[--at] = this.#polygonOf(node);
  }

  #expand({ terrain, navmesh: { mesh, regions } }: Ground, node: number, to: Spot): void {
    const here = this.#polygonOf(node);
    const parent = this.#parents[node] as number;
    const cameFrom = parent === NO_NODE ? NO_POLYGON : this.#polygonOf(parent);
    const hasDoors = regions.neighbours.size > 0;
    for (let at = firstLinkOf(mesh, here); mesh.links[at] !== NO_LINK; at++) {
      const link = mesh.links[at] as number;
      const polygon = link >> ENTRY_BITS;
      if (polygon === cameFrom) continue;
      let next = this.#find(link);
      if (next === NO_NODE) {
        const patch = patchOf(mesh, polygon);
        // The same doors lie over all of a patch, so one corner answers for it.
        if (hasDoors && !isFree(terrain, patch.left, patch.top)) continue;
        next = this.#addBetween(link, patchOf(mesh, here), patch);
      }
      this.#relax(node, next, to);
    }
  }

  #relax(from: number, node: number, to: Spot): void {
    const x = this.#xs[node] as number;
    const y = this.#ys[node] as number;
    const dx = x - (this.#xs[from] as number);
    const dy = y - (this.#ys[from] as number);
    const left = Math.sqrt((to.at.x - x) * (to.at.x - x) + (to.at.y - y) * (to.at.y - y));
    const cost = (this.#costs[from] as number) + Math.sqrt(dx * dx + dy * dy);
    const total = cost + (this.#polygonOf(node) === to.polygon ? left : left * ESTIMATE_SHARE);
    if (total >= (this.#totals[node] as number)) return;
    this.#parents[node] = from;
    this.#costs[node] = cost;
    this.#totals[node] = total;
    const place = this.#places[node] as number;
    this.#siftUp(node, place === NOT_QUEUED ? this.#queued++ : place);
  }

  #polygonOf(node: number): number {
    return (this.#keys[node] as number) >> ENTRY_BITS;
  }

  #find(key: number): number {
    if (key >= this.#nodeOfKey.length) return NO_NODE;
    const node = this.#nodeOfKey[key] as number;
    return node < this.#count && this.#keys[node] === key ? node : NO_NODE;
  }

  #addBetween(key: number, from: Patch, to: Patch): number {
    const node = this.#add(key);
    portalBetween(portalStart, portalEnd, from, to);
    this.#xs[node] = (portalStart.x + portalEnd.x) / 2;
    this.#ys[node] = (portalStart.y + portalEnd.y) / 2;
    return node;
  }

  #add(key: number): number {
    if (key >= this.#nodeOfKey.length) this.#nodeOfKey = grown(this.#nodeOfKey, Int32Array, key);
    if (this.#count === this.#keys.length) this.#grow();
    const node = this.#count++;
    this.#nodeOfKey[key] = node;
    this.#keys[node] = key;
    this.#parents[node] = NO_NODE;
    this.#places[node] = NOT_QUEUED;
    this.#totals[node] = Number.MAX_VALUE;
    return node;
  }

  #grow(): void {
    this.#keys = grown(this.#keys, Int32Array);
    this.#parents = grown(this.#parents, Int32Array);
    this.#heap = grown(this.#heap, Int32Array);
    this.#places = grown(this.#places, Int32Array);
    this.#xs = grown(this.#xs, Float64Array);
    this.#ys = grown(this.#ys, Float64Array);
    this.#costs = grown(this.#costs, Float64Array);
    this.#totals = grown(this.#totals, Float64Array);
  }

  #pop(): number {
    const heap = this.#heap;
    const totals = this.#totals;
    const first = heap[0] as number;
    const node = heap[--this.#queued] as number;
    let place = 0;
    for (let child = 1; child < this.#queued; child = 2 * place + 1) {
      if (child + 1 < this.#queued && isBefore(totals, heap[child + 1] as number, heap[child] as number))
        child++;
      if (!isBefore(totals, heap[child] as number, node)) break;
      this.#put(heap[child] as number, place);
      place = child;
    }
    this.#put(node, place);
    this.#places[first] = NOT_QUEUED;
    return first;
  }

  #siftUp(node: number, start: number): void {
    let place = start;
    for (; place > 0; place = (place - 1) >> 1) {
      const above = this.#heap[(place - 1) >> 1] as number;
      if (!isBefore(this.#totals, node, above)) break;
      this.#put(above, place);
    }
    this.#put(node, place);
  }

  #put(node: number, place: number): void {
    this.#heap[place] = node;
    this.#places[node] = place;
  }
}

function isBefore(totals: Float64Array, a: number, b: number): boolean {
  return (totals[a] as number) < (totals[b] as number);
}
