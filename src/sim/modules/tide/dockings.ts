// What the stored world keeps of the tide.

import { emit } from "../../core/events.ts";
import type { World, WorldRecord } from "../../core/world.ts";
import type { Pace } from "./definitions.ts";

declare module "../../core/world.ts" {
  interface WorldRecord {
    /** Resolved at creation, so that a change of content never moves the tide of an existing world. */
    pace: Pace;
    /** Append-only. It is replaced rather than changed, so that comparing two references tells whether it has grown. */
    knownLands: readonly string[];
    dockings: Docking[];
  }
}

/** An export holds no more. Play keeps about one for each dock. */
export const MAX_DOCKINGS = 64;

export interface Docking {
  dock: number;
  cycle: number;
  template: string;
  /** The units taken, by node index. Nodes beyond its end are untouched. Replaced on each harvest. */
  harvested: readonly number[];
}

type DockingKey = Omit<Docking, "harvested">;

export function findDocking(record: WorldRecord, land: DockingKey): Docking | undefined {
  for (const docking of record.dockings)
    if (docking.dock === land.dock && docking.cycle === land.cycle && docking.template === land.template)
      return docking;
  return undefined;
}

/** Whether the record has this docking, or a later one at its dock. */
export function hasReached(record: WorldRecord, land: DockingKey): boolean {
  const isLater = ({ dock, cycle }: Docking): boolean => dock === land.dock && cycle > land.cycle;
  return findDocking(record, land) !== undefined || record.dockings.some(isLater);
}

/** Notes that a land has been offered. Nothing ever takes a land off the list of those that are known. */
export function recordDocking({ record, events }: World, { dock, cycle, template }: DockingKey): void {
  if (!findDocking(record, { dock, cycle, template })) {
    // This cycle may already have a docking whose land the content has lost. It stays, in case that returns.
    const current = record.dockings.filter((docking) => docking.dock !== dock || docking.cycle >= cycle);
    if (current.length >= MAX_DOCKINGS) {
      current.sort((a, b) => Math.abs(a.cycle - cycle) - Math.abs(b.cycle - cycle)).pop();
    }
    record.dockings = [...current, { dock, cycle, template, harvested: [] }];
  }
  if (!record.knownLands.includes(template)) {
    record.knownLands = [...record.knownLands, template];
    emit(events, "landKnown").template = template;
  }
}
