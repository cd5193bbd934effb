// A soak's figures as rows of text, which the terminal and the report both show.

import type { Scenario } from "../../scenario/scenario.ts";
import { type Estimate, FEWEST_RUNS } from "../../scenario/soak/intervals.ts";
import {
  type ArmSummary,
  countIn,
  type Difference,
  keysOf,
  type Soak,
  sumOf,
} from "../../scenario/soak/summary.ts";
import { isBuiltIn } from "../../sim/core/definitions/class.ts";
import { formatTable } from "../table.ts";

/** The first row is the heading. */
export type Rows = string[][];

export const HOW_TO_REPEAT =
  "To repeat a run, give the same options with --seed N --runs 1. Add --timeline to see what happens in it.";

/** A cap, so that a fault in every run does not bury the figures. The JSON and the report have them all. */
const INCIDENTS_PRINTED = 10;

export function formatSoak(soak: Soak, setting: string, scenario: Scenario): string {
  const incidents = incidentLines(soak);
  const unprinted = incidents.length - INCIDENTS_PRINTED;
  const printed = [
    ...incidents.slice(0, INCIDENTS_PRINTED),
    ...(unprinted > 0 ? [`And ${unprinted} more.`] : []),
  ];
  return [
    setting,
    formatTable(armRows(soak, scenario)),
    ...soak.differences.map((difference) => formatTable(differenceRows(difference, scenario))),
    ...(incidents.length > 0 ? [[...printed, HOW_TO_REPEAT].join("\n")] : []),
  ].join("\n\n");
}

export function armRows({ arms }: Soak, scenario?: Scenario): Rows {
  const row = (name: string, cell: (arm: ArmSummary) => string | number): string[] => [
    name,
    ...arms.map((arm) => String(cell(arm))),
  ];
  const each = (total: number, { runs }: ArmSummary): string => (total / runs).toFixed(1);
  const abilityRows = [
    row("Mean time to clear, s", (arm) => arm.meanClearSecs?.toFixed(1) ?? "-"),
    row("Damage dealt a run", (arm) => each(arm.damageDealt, arm)),
    row("Healing a run", (arm) => each(arm.healing, arm)),
    row("Casts a run", (arm) => each(sumOf(arm.casts), arm)),
    ...[...new Set(arms.flatMap((arm) => abilitiesOf(arm, scenario)))].map((id) =>
      row(`  of ${id}`, (arm) => each(countIn(arm.casts, id), arm)),
    ),
  ];
  return [
    row("", (arm) => arm.label),
    row("Mean survival, s", (arm) => arm.meanSurvivalSecs.toFixed(1)),
    row(scenario?.rules.tide ? "Lands cleared" : "Runs cleared", (arm) => arm.cleared),
    row("Deaths", (arm) => arm.deaths),
    ...keysOf(arms, "deathsByCause").map((id) => row(`  by ${id}`, (arm) => countIn(arm.deathsByCause, id))),
    row("Kills a run", (arm) => each(arm.kills, arm)),
    row("Damage taken a run", (arm) => each(sumOf(arm.damageBySource), arm)),
    ...keysOf(arms, "damageBySource").map((id) =>
      row(`  from ${id}`, (arm) => each(countIn(arm.damageBySource, id), arm)),
    ),
    ...(hasCasts(scenario, arms) ? abilityRows : []),
    row("Invariant failures", (arm) => arm.invariantFailures),
    row("Anomalies", (arm) => arm.anomalies.length),
  ];
}

export function differenceRows(difference: Difference, scenario?: Scenario): Rows {
  const row = (name: string, { mean, interval }: Estimate, scale = 1): string[] => {
    if (!interval) return [name, signed(mean * scale), `needs ${FEWEST_RUNS} runs`, ""];
    const [low, high] = interval;
    const verdict = low > 0 ? "higher" : high < 0 ? "lower" : "unclear";
    return [name, signed(mean * scale), `${signed(low * scale)} to ${signed(high * scale)}`, verdict];
  };
  const abilityRows = [
    ...(difference.clearSecs ? [row("Time to clear, s", difference.clearSecs)] : []),
    row("Damage dealt a run", difference.damageDealt),
  ];
  return [
    [`${difference.arm} against ${difference.against}`, "difference", "95 % interval", ""],
    row("Survival, s", difference.survivalSecs),
    row("Deaths, % of runs", difference.deaths, 100),
    ...Object.entries(difference.deathsByCause).map(([id, estimate]) => row(`  by ${id}`, estimate, 100)),
    row("Kills a run", difference.kills),
    row("Damage taken a run", difference.damage),
    ...(hasCasts(scenario) ? abilityRows : []),
  ];
}

/** Those that it cast, and then the rest of its class's, since that one was never cast is worth knowing. */
function abilitiesOf(arm: ArmSummary, scenario?: Scenario): string[] {
  const own = scenario?.rules.classes.get(arm.class ?? null)?.abilities ?? [];
  return [...keysOf([arm], "casts"), ...own.filter((ability) => !isBuiltIn(ability)).map(({ id }) => id)];
}

/** A game with only the swing and the dash is spared the rows about abilities. The plain class is always there. */
function hasCasts(scenario: Scenario | undefined, arms: readonly ArmSummary[] = []): boolean {
  return (scenario?.rules.classes.size ?? 0) > 1 || arms.some(({ casts }) => sumOf(casts) > 0);
}

/** Invariant failures first. */
export function incidentLines({ arms }: Soak): string[] {
  const kinds = [
    ["failures", "Invariant failure"],
    ["anomalies", "Anomaly"],
  ] as const;
  return kinds.flatMap(([list, kind]) =>
    arms.flatMap((arm) =>
      arm[list].map(
        ({ seed, tick, message }) => `${kind} in ${arm.label}, seed ${seed}, tick ${tick}: ${message}`,
      ),
    ),
  );
}

function signed(value: number): string {
  return value.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
    useGrouping: false,
  });
}
