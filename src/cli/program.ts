import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addBuildCommand } from "./build.ts";
import { addCheckCommand } from "./check.ts";
import { addDeployCommand } from "./deploy.ts";
import { addDevCommand } from "./dev.ts";
import { addFmtCommand } from "./fmt.ts";
import { addImportCommand } from "./import.ts";
import { addInitCommand } from "./init.ts";
import { addLoadCommand } from "./load.ts";
import { addReplayCommand } from "./replay.ts";
import { addRunCommand } from "./run.ts";
import { addSessionsCommand } from "./sessions.ts";
import { addSoakCommand } from "./soak.ts";

/** Runs `tidehost` with these arguments. It leaves its status in `process.exitCode`. */
export async function runCommand(args: readonly string[]): Promise<void> {
  const program = new Command("tidehost")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("Run it with --help to see its usage.")
    .exitOverride();

  addInitCommand(program);
  addDevCommand(program);
  addBuildCommand(program);
  addCheckCommand(program);
  addFmtCommand(program);
  addRunCommand(program);
  addReplayCommand(program);
  addSoakCommand(program);
  addLoadCommand(program);
  addImportCommand(program);
  addDeployCommand(program);
  addSessionsCommand(program);

  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    // Commander has already printed the help, the version, or what was wrong with the usage.
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}
