import { compileTerrain } from "../sim/map/terrain.ts";
import { sortedEntries } from "../sim/math/hash.ts";
import { survey } from "../sim/modules/tide/bands.ts";
import { BANDS, type Band } from "../sim/modules/tide/definitions.ts";
import type { Content } from "./schema/content.ts";
import type { LandTemplate } from "./schema/land.ts";
import { walkSecs } from "./walks.ts";

/** One way, from the dock to a band. */
export interface Walk {
  /** `null` for a land without a `traversalProfile`. */
  declaredSecs: number | null;
  measuredSecs: number;
}

/** How long a party takes to harvest all of a land. It informs the author, and nothing is held to it. */
export interface StripTime {
  land: string;
  nodes: number;
  units: number;
  shoreToDeepSecs: number;
  /** The walk was measured on the map, for want of a `traversalProfile`. */
  measured: boolean;
  walks: { mid: Walk; deep: Walk };
  twoPlayersSecs: number;
  fivePlayersSecs: number;
}

export function stripTimes(content: Content): StripTime[] {
  const { unitsPerNode, nodeVisitSecs, bagSlots, maxStack } = content.harvest;
  return sortedEntries(content.lands).map(([id, land]) => {
    const nodes = BANDS.flatMap((band) => Object.values(land.nodes[band])).reduce((sum, n) => sum + n, 0);
    const units = nodes * unitsPerNode;
    const walks = walksOf(content, land);
    const shoreToDeepSecs = walks.deep.declaredSecs ?? walks.deep.measuredSecs;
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
      walks,
      twoPlayersSecs: secsFor(2),
      fivePlayersSecs: secsFor(5),
    };
  });
}

/** As `check` and the studio show it. */
export function describeWalk({ declaredSecs, measuredSecs }: Walk): string {
  return `${declaredSecs === null ? "" : `${declaredSecs} s declared, `}${measuredSecs} s measured`;
}

function walksOf(content: Content, land: LandTemplate): StripTime["walks"] {
  const surveyed = survey(land, compileTerrain(land.rows), content["land-dock"].socketNoBuildRadius);
  const walkTo = (band: Band, declaredSecs: number | null = null): Walk => ({
    declaredSecs,
    measuredSecs: walkSecs(surveyed, band, content.movement.moveSpeed),
  });
  const declared = land.traversalProfile;
  return { mid: walkTo("mid", declared?.shoreToMidSecs), deep: walkTo("deep", declared?.shoreToDeepSecs) };
}
