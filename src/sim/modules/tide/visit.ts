import type { WorldRecord } from "../../core/world.ts";
import { hashText } from "../../math/hash.ts";
import { type LandStatus, type Tide, templateFor, tideAt } from "./clock.ts";
import type { TideDefinitions } from "./definitions.ts";

/** One land's stay at a dock, from coming in sight to going. Times are in milliseconds since 1970. */
export interface Visit {
  dock: number;
  cycle: number;
  template: string;
  /** Seeds its layout and its guards. */
  variation: string;
  status: LandStatus;
  opensAt: number;
  closesAt: number;
  goneAt: number;
}

/** What lies at each of home's docks. It changes nothing, so it also answers for a sleeping world. */
export function visitsAt(rules: TideDefinitions | undefined, record: WorldRecord, nowMs: number): Visit[] {
  if (!rules) return [];
  return rules.home.docks.flatMap(
    (_, dock) => visitOn(rules, record, dock, tideAt(record, dock, nowMs)) ?? [],
  );
}

export function visitOn(
  rules: TideDefinitions,
  record: WorldRecord,
  dock: number,
  tide: Tide,
): Visit | undefined {
  const { status, cycle, opensAt, closesAt, goneAt } = tide;
  if (status === "absent") return undefined;
  // A docking keeps its template through any change of content, for as long as that template exists.
  const kept = record.dockings.find(
    (docking) => docking.dock === dock && docking.cycle === cycle && rules.lands.has(docking.template),
  );
  const template = kept?.template ?? templateFor(record.seed, dock, cycle, rules.pool, rules.startingLand);
  return {
    dock,
    cycle,
    template,
    variation: variationOf(record.seed, dock, cycle),
    status,
    opensAt,
    closesAt,
    goneAt,
  };
}

export function variationOf(seed: string, dock: number, cycle: number): string {
  return hashText(JSON.stringify([seed, dock, cycle]));
}
