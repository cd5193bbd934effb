// Which polygons a body can walk between. The mesh has every door open, and its polygons are cut where a door
// begins to matter. So a door changes nothing here: a search asks the terrain which of those polygons are free.

import { getNodeRefIndex, type NavMesh, type NodeRef } from "navcat";
import type { Terrain } from "../terrain.ts";
import { type DoorCells, doorsOver, isFree, type Patch } from "./patches.ts";

/** A region is a polygon that a door can block, or else all that is joined without passing one. */
export interface Regions {
  /** By navcat's node index. */
  readonly ofNode: Int32Array;
  /** The regions that a door can block. */
  readonly gates: ReadonlyMap<number, Patch>;
  /** Only gates, and the regions beside them, have any. */
  readonly neighbours: ReadonlyMap<number, ReadonlySet<number>>;
}

const NO_REGION = -1;

/** `patches` are the mesh's, by node index. */
export function regionsOf({ nodes, links }: NavMesh, patches: readonly Patch[], doors: DoorCells): Regions {
  const gates = new Map([...patches.entries()].filter(([, { left, top }]) => doorsOver(doors, left, top)));
  const linked = (node: number): number[] =>
    nodes[node]?.links.map((link) => links[link]?.toNodeIndex ?? node) ?? [];
  const ofNode = new Int32Array(nodes.length).fill(NO_REGION);
  for (const gate of gates.keys()) ofNode[gate] = gate;
  for (let first = 0; first < nodes.length; first++) {
    if (ofNode[first] !== NO_REGION) continue;
    ofNode[first] = first;
    const queue = [first];
    for (const node of queue) {
      for (const next of linked(node)) {
        if (ofNode[next] !== NO_REGION) continue;
        ofNode[next] = first;
        queue.push(next);
      }
    }
  }
  const neighbours = new Map<number, Set<number>>();
  const link = (from: number, to: number): unknown =>
    neighbours.set(from, (neighbours.get(from) ?? new Set<number>()).add(to));
  for (const gate of gates.keys()) {
    for (const next of linked(gate)) {
      link(gate, ofNode[next] as number);
      link(ofNode[next] as number, gate);
    }
  }
  return { ofNode, gates, neighbours };
}

export function regionOf({ ofNode }: Regions, polygon: NodeRef): number {
  return ofNode[getNodeRefIndex(polygon)] as number;
}

/** The same doors lie over all of a patch, so one corner answers for it. */
export function isOpen({ gates }: Regions, terrain: Terrain, region: number): boolean {
  const gate = gates.get(region);
  return !gate || isFree(terrain, gate.left, gate.top);
}

/** The regions that can be walked to from one, as the doors stand. Its cost grows with the doors, not the map. */
export function regionsJoinedTo(regions: Regions, terrain: Terrain, start: number): Set<number> {
  const joined = new Set([start]);
  for (const region of joined)
    for (const next of regions.neighbours.get(region) ?? [])
      if (isOpen(regions, terrain, next)) joined.add(next);
  return joined;
}
