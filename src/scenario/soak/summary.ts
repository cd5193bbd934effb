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
  /** Each arm but the last, less the last. */
  differences: Difference[];
}

/** Counts are totals over the runs. */
export interface ArmSummary {
  label: string;
  bot: PilotName;
  dataHash: string;
  runs: number;
  deaths: number;
  deathsByCause: Record<string, number>;
  meanSurvivalSecs: number;
  cleared: number;
  kills: number;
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
  damage: Estimate;
}

/** `outcomes` holds a list for each arm, in the order of the seeds. */
export function summarise(arms: readonly Arm[], seeds: number[], outcomes: readonly Outcome[][]): Soak {
  const summaries = arms.map((arm, index) => summariseArm(arm, outcomes[index] ?? []));
  const baseline = summaries.at(-1);
  return {
    seeds,
    limitSecs: (arms[0]?.scenario.ticks ?? 0) / TICK_HZ,
    arms: summaries,
    differences: baseline ? summaries.slice(0, -1).map((arm) => compare(arm, baseline)) : [],
  };
}

function summariseArm({ label, bot, scenario }: Arm, outcomes: Outcome[]): ArmSummary {
  const deaths = outcomes.flatMap(({ death }) => death ?? []);
  const failures = outcomes.flatMap(({ invariantFailure }) => invariantFailure ?? []);
  return {
    label,
    bot,
    dataHash: scenario.rules.content.dataHash,
    runs: outcomes.length,
    deaths: deaths.length,
    deathsByCause: totals(deaths.map(({ cause }) => [cause, 1])),
    meanSurvivalSecs: mean(outcomes.map(({ survivalSecs }) => survivalSecs)),
    cleared: outcomes.filter(({ ending }) => ending === "cleared").length,
    kills: outcomes.reduce((sum, { kills }) => sum + kills, 0),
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
  };
}

/** Every enemy that any of the arms has under that heading, the greatest first. */
export function keysOf(arms: readonly ArmSummary[], heading: "deathsByCause" | "damageBySource"): string[] {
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
