import { walkableRows } from "../content/compile/areas.ts";
import type { Rules } from "../content/rules.ts";
import type { LandTemplate } from "../content/schema/land.ts";
import type { Island, Layouts } from "../protocol/bodies.ts";
import type { WorldRecord } from "../sim/core/world.ts";
import { plainRows } from "../sim/map/terrain.ts";
import { findDocking } from "../sim/modules/tide/dockings.ts";
import { homeLayout, type Layout, visitLayout } from "../sim/modules/tide/layout.ts";
import { visitsAt } from "../sim/modules/tide/visit.ts";

/** The ground, for clients that do not derive it. A sleeping world answers as a running one does. */
export function layoutsAt(rules: Rules, record: WorldRecord, nowMs: number): Layouts {
  const { islands, tide, lands, content } = rules;
  const areas = Object.entries(content.areas).map(([id, area]) => ({
    id,
    rows: plainRows(walkableRows(area)),
  }));
  if (!islands || !content.home) return { lands: [], areas };
  return {
    home: islandOf(homeLayout(islands), walkableRows(content.home), []),
    lands: visitsAt(tide, record, nowMs).map((visit) => ({
      ...visit,
      ...islandOf(
        visitLayout(islands, visit),
        walkableRows(lands.get(visit.template) as LandTemplate),
        findDocking(record, visit)?.harvested ?? [],
      ),
    })),
    areas,
  };
}

function islandOf(
  { origin, docks, nodes }: Layout,
  rows: readonly string[],
  harvested: readonly number[],
): Island {
  return {
    origin: [origin.x, origin.y],
    rows: plainRows(rows),
    docks,
    nodes: nodes.map((node, index) => ({ ...node, harvested: harvested[index] ?? 0 })),
  };
}
