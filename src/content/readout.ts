import { compileTerrain } from "../sim/map/terrain.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import { survey } from "../sim/modules/tide/bands.ts";
import { BANDS } from "../sim/modules/tide/definitions.ts";
import type { Content } from "./schema/content.ts";
import type { LandTemplate } from "./schema/land.ts";

/** How long a party takes to harvest all of a land. It informs the author, and nothing is held to it. */
export interface StripTime {
  land: string;
  nodes: number;
  units: number;
  shoreToDeepSecs: number;
  /** The walk was measured on the map, for want of a `traversalProfile`. */
  measured: boolean;
  twoPlayersSecs: number;
  fivePlayersSecs: number;
}

export function stripTimes(content: Content): StripTime[] {
  const { unitsPerNode, nodeVisitSecs, bagSlots, maxStack } = content.harvest;
  return sortedEntries(content.lands).map(([id, land]) => {
    const nodes = BANDS.flatMap((band) => Object.values(land.nodes[band])).reduce((sum, n) => sum + n, 0);
    const units = nodes * unitsPerNode;
    const shoreToDeepSecs = land.traversalProfile?.shoreToDeepSecs ?? measuredWalkSecs(content, land);
    const secsFor = (players: number): number => {
      const trips = Math.ceil(units / (bagSlots * maxStack * players));
      return (nodes * nodeVisitSecs) / players + trips * 2 * shoreToDeepSecs;
    };
    const measured = !land.traversalProfile;
    return {
      land: id,
      nodes,
      units,
      shoreToDeepSecs,
      measured,
      twoPlayersSecs: secsFor(2),
      fivePlayersSecs: secsFor(5),
    };
  });
}

/** The mean walk from the dock to a cell of the deepest band that has any, to a tenth of a second. */
function measuredWalkSecs(content: Content, land: LandTemplate): number {
  const { steps, cells } = survey(land, compileTerrain(land.rows), content["land-dock"].socketNoBuildRadius);
  const deepest = BANDS.map((band) => cells[band]).findLast((band) => band.length > 0);
  if (!deepest) return 0;
  const meanSteps = deepest.reduce((sum, cell) => sum + (steps[cell] ?? 0), 0) / deepest.length;
  return Math.round((meanSteps / content.movement.moveSpeed) * 10) / 10;
}
