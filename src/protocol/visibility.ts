// Interest management: which rows each client is sent. Clients that see the same rows are one group, and share their
// frames. So there is one group for the whole world, one for each area with a player in it, or one for each player.

import type { Area } from "../sim/core/area.ts";
import type { Point } from "../sim/math/vector.ts";

/** A number is a radius round each player, within their area. */
export type Visibility = "world" | "area" | number;

/** Each group has a bit, so a set of them is a whole number. */
export type GroupSet = number;

/** So that a set is a small integer, which V8 keeps unboxed. A session has 16 players at most. */
export const MAX_GROUPS = 30;

/** A row that is seen stays so until it is this much further off, or one on the edge would be sent anew on every tick. */
export const HYSTERESIS = 2;

/** Where a group looks from. */
export interface Viewpoint extends Point {
  readonly bit: GroupSet;
  /** A player who has no body sees only what everyone does. */
  area: Area | undefined;
}

export interface Viewers<Group extends Viewpoint = Viewpoint> {
  readonly visibility: Visibility;
  readonly groups: Group[];
  all: GroupSet;
}

export function freeBit(taken: GroupSet): GroupSet {
  const bit = ~taken & (taken + 1);
  if (bit >= 2 ** MAX_GROUPS) throw new RangeError(`Visibility serves ${MAX_GROUPS} players at most.`);
  return bit;
}

export function groupsIn({ groups }: Viewers, area: Area): GroupSet {
  let seeing = 0;
  for (const group of groups) if (group.area === area) seeing |= group.bit;
  return seeing;
}

/** Those that see a place, given those that `saw` what is there. */
export function groupsNear(viewers: Viewers, area: Area, { x, y }: Point, saw: GroupSet): GroupSet {
  const { visibility: radius, groups } = viewers;
  if (typeof radius !== "number") return groupsIn(viewers, area);
  const inner = radius * radius;
  const outer = (radius + HYSTERESIS) * (radius + HYSTERESIS);
  let near = 0;
  let kept = 0;
  for (let place = 0; place < groups.length; place++) {
    const group = groups[place] as Viewpoint;
    if (group.area !== area) continue;
    const squared = (x - group.x) * (x - group.x) + (y - group.y) * (y - group.y);
    // Without branches, which the processor could not predict.
    near |= group.bit * Number(squared <= inner);
    kept |= group.bit * Number(squared <= outer);
  }
  return near | (kept & saw);
}
