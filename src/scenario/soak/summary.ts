import type { PilotName } from "../../bots/pilots.ts";
import { valueAt } from "../../faults/path.ts";
import { TICK_HZ } from "../../sim/math/time.ts";
import type { Arm } from "./arm.ts";
import { bootstrap, type Estimate, mean, pairedShares } from "./intervals.ts";
import type { Incident, Outcome } from "./run.ts";

/** What `tidehost soak --json` prints. */
export interface Soak {
  seeds: number[];
  limitSecs: number;
  arms: ArmSummary[];
  /** Each arm less the one that it is compared with, which is the last unless it says otherwise. */
  differences: Difference[];
}

/** Counts are totals over the runs. */
export interface ArmSummary {
  label: string;
  bot: PilotName;
  /** `null` unless the soak compares classes. */
  class: string | null;
  dataHash: string;
  runs: number;
  deaths: number;
  deathsByCause: Record<string, number>;
  meanSurvivalSecs: number;
  cleared: number;
  /** Over the runs that were cleared, or `null` if none was. */
  meanClearSecs: number | null;
  kills: number;
  damageDealt: number;
  healing: number;
  casts: Record<string, number>;
  damageBySource: Record<string, number>;
  /** How many runs broke an invariant. `failures` says how. */
  invariantFailures: number;
  failures: Incident[];
  anomalies: Incident[];
  outcomes: Outcome[];
}

/** Means for one run, so a difference in deaths is one of shares. */
export interface Difference {
  arm: string;
  against: string;
  survivalSecs: Estimate;
  deaths: Estimate;
  deathsByCause: Record<string, Estimate>;
  kills: Estimate;
  /** The damage taken. */
  damage: Estimate;
  damageDealt: Estimate;
  /** Over the seeds that both arms cleared, or `null` if there is none. */
  clearSecs: Estimate | null;
}

/** `outcomes` holds a list for each arm, in the order of the seeds. */
export function summarise(arms: readonly Arm[], seeds: number[], outcomes: readonly Outcome[][]): Soak {
  const summaries = arms.map((arm, index) => summariseArm(arm, outcomes[index] ?? []));
  const differences = summaries.flatMap((summary, index) => {
    const against = arms[index]?.against;
    const baseline =
      against === undefined ? summaries.at(-1) : summaries.find(({ label }) => label === against);
    return baseline && baseline !== summary ? compare(summary, baseline) : [];
  });
  return {
    seeds,
    limitSecs: (arms[0]?.scenario.ticks ?? 0) / TICK_HZ,
    arms: summaries,
    differences,
  };
}

function summariseArm(arm: Arm, outcomes: Outcome[]): ArmSummary {
  const { label, bot, scenario } = arm;
  const cleared = outcomes.filter(({ ending }) => ending === "cleared");
  const total = (key: "kills" | "damageDealt" | "healing"): number =>
    outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
  const deaths = outcomes.flatMap(({ death }) => death ?? []);
  const failures = outcomes.flatMap(({ invariantFailure }) => invariantFailure ?? []);
  return {
    label,
    bot,
    class: arm.class ?? null,
    dataHash: scenario.rules.content.dataHash,
    runs: outcomes.length,
    deaths: deaths.length,
    deathsByCause: totals(deaths.map(({ cause }) => [cause, 1])),
    meanSurvivalSecs: mean(outcomes.map(({ survivalSecs }) => survivalSecs)),
    cleared: cleared.length,
    meanClearSecs: cleared.length > 0 ? mean(cleared.map(({ playedSecs }) => playedSecs)) : null,
    kills: total("kills"),
    damageDealt: total("damageDealt"),
    healing: total("healing"),
    casts: totals(outcomes.flatMap(({ casts }) => Object.entries(casts))),
    damageBySource: totals(outcomes.flatMap(({ damageBySource }) => Object.entries(damageBySource))),
    invariantFailures: failures.length,
    failures,
    anomalies: outcomes.flatMap(({ anomalies }) => anomalies),
    outcomes,
  };
}

function compare(arm: ArmSummary, against: ArmSummary): Difference {
  const paired = (measure: (outcome: Outcome) => number): number[] =>
    arm.outcomes.map((outcome, run) => measure(outcome) - measure(against.outcomes[run] ?? outcome));
  const diedOf = (cause: string): Estimate =>
    pairedShares(paired(({ death }) => Number(death?.cause === cause)));
  const clearSecs = paired(({ ending, playedSecs }) =>
    ending === "cleared" ? playedSecs : Number.NaN,
  ).filter(Number.isFinite);
  return {
    arm: arm.label,
    against: against.label,
    survivalSecs: bootstrap(paired(({ survivalSecs }) => survivalSecs)),
    deaths: pairedShares(paired(({ death }) => Number(death !== null))),
    deathsByCause: Object.fromEntries(
      keysOf([arm, against], "deathsByCause").map((cause) => [cause, diedOf(cause)]),
    ),
    kills: bootstrap(paired(({ kills }) => kills)),
    damage: bootstrap(paired(({ damageBySource }) => sumOf(damageBySource))),
    damageDealt: bootstrap(paired(({ damageDealt }) => damageDealt)),
    clearSecs: clearSecs.length > 0 ? bootstrap(clearSecs) : null,
  };
}

/** Every enemy or ability that any of the arms has under that heading, the greatest first. */
export function keysOf(
  arms: readonly ArmSummary[],
  heading: "deathsByCause" | "damageBySource" | "casts",
): string[] {
  return Object.keys(totals(arms.flatMap((arm) => Object.entries(arm[heading]))));
}

/** Own keys only, since an enemy may be called "valueOf". */
export function countIn(counts: Record<string, number>, key: string): number {
  return Number(valueAt(counts, [key]) ?? 0);
}

export function sumOf(counts: Record<string, number>): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

function totals(entries: [string, number][]): Record<string, number> {
  const sums = new Map<string, number>();
  for (const [key, amount] of entries) sums.set(key, (sums.get(key) ?? 0) + amount);
  return Object.fromEntries([...sums].sort(([, a], [, b]) => b - a));
}
