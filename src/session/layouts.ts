import type { Rules } from "../content/rules.ts";
import type { Island, Layouts } from "../protocol/bodies.ts";
import type { WorldRecord } from "../sim/core/world.ts";
import { plainRows } from "../sim/map/terrain.ts";
import { findDocking } from "../sim/modules/tide/dockings.ts";
import { homeLayout, type Layout, visitLayout } from "../sim/modules/tide/layout.ts";
import { visitsAt } from "../sim/modules/tide/visit.ts";

/** The islands, for clients that do not derive them. A sleeping world answers as a running one does. */
export function layoutsAt(rules: Rules, record: WorldRecord, nowMs: number): Layouts {
  return {
    home: islandOf(homeLayout(rules.islands), []),
    lands: visitsAt(rules.tide, record, nowMs).map((visit) => ({
      ...visit,
      ...islandOf(visitLayout(rules.islands, visit), findDocking(record, visit)?.harvested ?? []),
    })),
  };
}

function islandOf({ origin, rows, docks, nodes }: Layout, harvested: readonly number[]): Island {
  return {
    origin: [origin.x, origin.y],
    rows: plainRows(rows),
    docks,
    nodes: nodes.map((node, index) => ({ ...node, harvested: harvested[index] ?? 0 })),
  };
}
