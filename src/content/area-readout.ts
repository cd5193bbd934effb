// What each area holds as a run begins, for an author to compare with what they meant.

import { plainRows } from "../sim/map/terrain.ts";
import { sum } from "./checks/census.ts";
import { partsOf } from "./checks/places.ts";
import { fixedAreas } from "./compile/areas.ts";
import type { Content } from "./schema/content.ts";

export interface AreaSummary {
  area: string;
  width: number;
  height: number;
  /** The cells that can be walked on, with every door open. */
  ground: number;
  objects: number;
  /** Those of its spawn objects, without what they summon. */
  enemies: number;
  doors: number;
  pickups: number;
  /** The areas that its portals lead to. */
  leadsTo: string[];
}

/** Of home and the game's own areas. A game that is only the tide's has its strip times instead. */
export function areaSummaries(content: Content): AreaSummary[] {
  if (content.tide && Object.keys(content.areas).length === 0) return [];
  return [...fixedAreas(content).values()].map(({ name, rows, objects }) => ({
    area: name,
    width: rows[0]?.length ?? 0,
    height: rows.length,
    ground: plainRows(rows).join("").replaceAll("#", "").length,
    objects: objects.length,
    enemies: sum(objects.map((object) => (object.kind === "spawn" ? object.count : 0))),
    doors: objects.filter(({ kind }) => kind === "door").length,
    pickups: objects.filter(({ kind }) => kind === "pickup").length,
    leadsTo: [
      ...new Set(objects.flatMap((object) => (object.kind === "portal" ? partsOf(object.to).area : []))),
    ].sort(),
  }));
}
