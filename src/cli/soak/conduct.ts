import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { counted } from "../../faults/wording.ts";
import { type Arm, seedsFrom, seedsWithChargers } from "../../scenario/soak/arm.ts";
import { playRun } from "../../scenario/soak/run.ts";
import { type Soak, summarise } from "../../scenario/soak/summary.ts";
import { TIMELINE_HEADING, timelineEntry } from "../../scenario/timeline.ts";
import { formatFaults } from "../files/report.ts";
import { LiveDisplay, progressBar } from "../live-display.ts";
import { type ArmOptions, describeOverrides, readArms } from "./arms.ts";
import { reportOf } from "./report.ts";
import { formatSoak } from "./tables.ts";
import { playAcrossThreads } from "./threads.ts";

export interface SoakOptions extends ArmOptions {
  runs: number;
  seed: number;
  threads: number;
  report?: string;
  json?: boolean;
  timeline?: boolean;
}

/** False if the input is wrong, or a run broke an invariant. */
export async function conductSoak(options: SoakOptions): Promise<boolean> {
  const { report } = options;
  if (report !== undefined && existsSync(report) && !/\.html?$/i.test(report)) {
    console.error(`${report}  This exists, and is not a report. Give --report a name that ends in ".html".`);
    return false;
  }
  const { arms, faults } = readArms(options);
  if (faults.length > 0) console.error(formatFaults(faults));
  const [first] = arms;
  if (!first) return false;

  const runs = options.timeline ? 1 : options.runs;
  const seeds =
    options.scenario === undefined && options.land === undefined && first.scenario.rules.tide
      ? seedsWithChargers(first.scenario, options.seed, runs)
      : seedsFrom(options.seed, runs);
  if (options.timeline) return arms.map((arm) => printTimeline(arm, seeds[0] ?? options.seed)).every(Boolean);

  const soak = summarise(arms, seeds, await playWithProgress(options, arms, seeds));
  const setting = describeSetting(options, first, soak);
  console.log(options.json ? JSON.stringify(soak) : formatSoak(soak, setting, first.scenario));
  const isSaved = report === undefined || saveReport(report, reportOf(soak, arms, setting));
  return isSaved && soak.arms.every((arm) => arm.invariantFailures === 0);
}

async function playWithProgress(options: SoakOptions, arms: Arm[], seeds: number[]) {
  const display = new LiveDisplay();
  const startedAtMs = performance.now();
  try {
    return await playAcrossThreads(options, arms, seeds, (done, total) => {
      const secsLeft = ((performance.now() - startedAtMs) / 1000 / done) * (total - done);
      display.show(`${progressBar(done / total)} ${done} of ${total} runs, ${Math.ceil(secsLeft)} s left`);
    });
  } finally {
    display.clear();
  }
}

function describeSetting(
  { scenario, set, latency }: SoakOptions,
  arm: Arm,
  { seeds, limitSecs }: Soak,
): string {
  return [
    `${counted(seeds.length, "run")} an arm of ${scenario ?? arm.scenario.pinnedLand ?? "the whole game"}, up to ${limitSecs} s each`,
    seeds.length === 1 ? `on seed ${seeds[0]}` : `on seeds ${seeds[0]} to ${seeds.at(-1)}`,
    ...(latency ? [`at ${latency} ms of latency`] : []),
    ...(set ? [`with ${describeOverrides(set)}`] : []),
  ]
    .join(", ")
    .concat(".");
}

function printTimeline(arm: Arm, seed: number): boolean {
  console.log(`${arm.label}, seed ${seed}\n${TIMELINE_HEADING}`);
  const { ending, playedSecs, invariantFailure, anomalies } = playRun(arm, seed, (event) =>
    console.log(timelineEntry(event)),
  );
  for (const { tick, message } of invariantFailure ? [invariantFailure, ...anomalies] : anomalies)
    console.log(`On tick ${tick}: ${message}`);
  console.log(`It ends after ${playedSecs} s: ${ending}.\n`);
  return invariantFailure === null;
}

function saveReport(path: string, html: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, html);
    console.error(`Wrote ${path}.`);
    return true;
  } catch (error) {
    console.error(`${path}  The report cannot be written: ${(error as Error).message}`);
    return false;
  }
}
