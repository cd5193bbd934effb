import type { Command } from "commander";
import { isError } from "../sim/content/faults.ts";
import { publicContent } from "../sim/content/public.ts";
import { type StripTime, stripTimes } from "../sim/content/readout.ts";
import { counted } from "../sim/content/wording.ts";
import { GAME_OPTION } from "./files/game-file.ts";
import { readProject } from "./files/project-files.ts";
import { formatFaults, type LocatedFault } from "./files/report.ts";
import { formatTable } from "./table.ts";

/** What `--json` prints. Content with an error has no hash and no readout. */
interface Report {
  ok: boolean;
  dataHash: string | null;
  errors: LocatedFault[];
  warnings: LocatedFault[];
  stripTimes: StripTime[];
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("Validate a content folder, and print its readouts")
    .argument("[dir]", "the content folder", "data")
    .option(...GAME_OPTION)
    .option("--json", "print one JSON object")
    .action((dir: string, options: { game?: string; json?: boolean }) => {
      const report = checkFolder(dir, options.game);
      console.log(options.json ? JSON.stringify(report) : formatReport(dir, report));
      process.exitCode = report.ok ? 0 : 1;
    });
}

function checkFolder(dir: string, gameFile?: string): Report {
  const { content, faults } = readProject(dir, gameFile);
  return {
    ok: content !== undefined,
    dataHash: content ? publicContent(content).dataHash : null,
    errors: faults.filter(isError),
    warnings: faults.filter((fault) => !isError(fault)),
    stripTimes: content ? stripTimes(content) : [],
  };
}

function formatReport(dir: string, { dataHash, errors, warnings, stripTimes }: Report): string {
  const tally = `${dir}: ${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}.`;
  return [
    formatFaults([...errors, ...warnings]),
    stripTimes.length > 0 ? formatStripTimes(stripTimes) : "",
    dataHash ? `${tally} Content hash ${dataHash}.` : tally,
  ]
    .filter((section) => section !== "")
    .join("\n\n");
}

function formatStripTimes(times: StripTime[]): string {
  const heading = ["Strip time", "nodes", "units", "walk to deep", "2 players", "5 players"];
  const rows = times.map((time) => [
    time.land,
    `${time.nodes}`,
    `${time.units}`,
    `${time.measured ? "measured " : ""}${time.shoreToDeepSecs} s`,
    `${Math.round(time.twoPlayersSecs)} s`,
    `${Math.round(time.fivePlayersSecs)} s`,
  ]);
  return formatTable([heading, ...rows]);
}
