import type { Command } from "commander";
import { counted } from "../faults/wording.ts";
import { formatFaults } from "./files/report.ts";
import { type Change, carryOut, planChanges } from "./fmt/filing.ts";

export function addFmtCommand(program: Command): void {
  program
    .command("fmt")
    .description(
      "File AI content in its standard folders, and write out the fields that it leaves to defaults",
    )
    .argument("[dir]", "the content folder", "data")
    .option("--check", "change nothing, and fail if anything would change")
    .option("--json", "print one JSON object")
    .action((dir: string, options: { check?: boolean; json?: boolean }) => {
      const { changes: planned, faults } = planChanges(dir);
      const changes = planned.filter((change) => {
        const fault = options.check ? undefined : carryOut(change);
        if (fault) faults.push(fault);
        return !fault;
      });
      const ok = faults.length === 0 && !(options.check && changes.length > 0);
      const tally = `${dir}: ${counted(changes.length, "file")} ${options.check ? "to change" : "changed"}, ${counted(faults.length, "error")}.`;
      const lines = [...changes.map(describeChange), formatFaults(faults), tally].filter(
        (line) => line !== "",
      );
      const listed = changes.map(({ from, to, added }) => ({ from, to, added }));
      console.log(options.json ? JSON.stringify({ ok, changes: listed, errors: faults }) : lines.join("\n"));
      process.exitCode = ok ? 0 : 1;
    });
}

function describeChange({ from, to, added }: Change): string {
  const deeds = [
    from !== to && `moves to ${to}`,
    added.length > 0 && `gains ${counted(added.length, "field")}`,
  ];
  return `${from}  ${deeds.filter(Boolean).join(" and ")}`;
}
