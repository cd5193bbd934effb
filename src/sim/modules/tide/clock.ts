// The tide is a function of time, so a world that has slept for a year is as cheap to wake as any other.
//
//   opensAt            closesAt      goneAt                       the next opensAt
//      |---- docked ----|-- leaving --|-- nothing --|-- arriving --|
//      |---- window ----|---------------- absent ------------------|

import { randomFrom, shuffled } from "../../math/random.ts";
import { msFromSecs } from "../../math/time.ts";
import type { Pace } from "./definitions.ts";

export const LAND_STATUSES = ["arriving", "docked", "leaving"] as const;
export type LandStatus = (typeof LAND_STATUSES)[number];

export interface TideClock {
  pace: Pace;
  createdAtMs: number;
}

/** One dock at one moment. While the dock is empty, the cycle and its times are those of the next land. */
export interface Tide {
  status: LandStatus | "absent";
  cycle: number;
  opensAt: number;
  closesAt: number;
  goneAt: number;
  /** When `status` next changes. */
  changesAt: number;
}

/** How far into its cycle each dock starts, so that docks take turns to be empty. */
const HEAD_START = [0, 0.5, 0.25, 0.75];

export function tideAt({ pace, createdAtMs }: TideClock, dock: number, nowMs: number): Tide {
  const windowMs = msFromSecs(pace.windowSecs);
  const graceMs = msFromSecs(pace.graceSecs);
  const periodMs = windowMs + msFromSecs(pace.absentSecs);
  const firstOpensAt = createdAtMs - Math.floor(periodMs * (HEAD_START[dock] ?? 0));
  const elapsedMs = Math.max(nowMs, createdAtMs) - firstOpensAt;
  const cycle = Math.floor(elapsedMs / periodMs) + (elapsedMs % periodMs >= windowMs + graceMs ? 1 : 0);

  const opensAt = firstOpensAt + cycle * periodMs;
  const closesAt = opensAt + windowMs;
  const times = { cycle, opensAt, closesAt, goneAt: closesAt + graceMs };
  const inSightAt = opensAt - msFromSecs(pace.preloadSecs);
  const now = firstOpensAt + elapsedMs;
  if (now < inSightAt) return { status: "absent", ...times, changesAt: inSightAt };
  if (now < opensAt) return { status: "arriving", ...times, changesAt: opensAt };
  if (now < closesAt) return { status: "docked", ...times, changesAt: closesAt };
  return { status: "leaving", ...times, changesAt: times.goneAt };
}

/** Lands come in shuffled rounds, so each one in the pool is offered before any comes a second time. */
export function templateFor(
  seed: string,
  dock: number,
  cycle: number,
  pool: readonly string[],
  startingLand: string,
): string {
  const opening = dock === 0 && cycle < pool.length;
  const order = shuffled(randomFrom(seed, "tide", dock, Math.floor(cycle / pool.length)), pool);
  const round = opening ? [startingLand, ...order.filter((land) => land !== startingLand)] : order;
  return round[cycle % pool.length] ?? startingLand;
}
