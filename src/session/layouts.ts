import type { Rules } from "../content/rules.ts";
import type { Island, Layouts } from "../protocol/bodies.ts";
import { homeLayout, type Layout } from "../sim/land/layout.ts";
import { plainRows } from "../sim/land/terrain.ts";
import { findDocking, type WorldRecord } from "../sim/record.ts";
import { visitsAt } from "../sim/tide/visit.ts";
import { compileSite } from "../sim/world.ts";

/** The islands, for clients that do not derive them. A sleeping world answers as a running one does. */
export function layoutsAt(rules: Rules, record: WorldRecord, nowMs: number): Layouts {
  return {
    home: islandOf(homeLayout(rules.content), []),
    lands: visitsAt(rules, record, nowMs).map((visit) => ({
      ...visit,
      ...islandOf(compileSite(rules, visit).layout, findDocking(record, visit)?.harvested ?? []),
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
