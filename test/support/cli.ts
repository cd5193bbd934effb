import { format } from "node:util";
import { vi } from "vitest";
import { printable } from "../../src/cli/printable.ts";
import { runCommand } from "../../src/cli/program.ts";
import { CLEAN_ENV } from "./command.ts";

// A command that pipes to the output leaves listeners on it, and here many commands share one process.
process.stdout.setMaxListeners(0);

/**
 * The command, as `spawnTidehost` runs it but in this process, which takes a tenth of the time. It borrows the
 * process's folder, environment and output, so it is not for concurrent tests.
 */
export async function tidehost(args, { cwd = ".", env = {} } = {}) {
  const printed = { stdout: "", stderr: "" };
  const print = (stream, text) => {
    // As `guardTerminal` does to the real streams.
    printed[stream] += printable(text);
    return true;
  };
  const spies = [
    vi.spyOn(console, "log").mockImplementation((...parts) => print("stdout", `${format(...parts)}\n`)),
    vi.spyOn(console, "error").mockImplementation((...parts) => print("stderr", `${format(...parts)}\n`)),
    vi.spyOn(process.stdout, "write").mockImplementation((text) => print("stdout", text)),
    vi.spyOn(process.stderr, "write").mockImplementation((text) => print("stderr", text)),
    // Or the command would take over Ctrl-C for the tests that follow it.
    vi.spyOn(process, "once").mockReturnThis(),
  ];
  const before = { cwd: process.cwd(), env: process.env };
  process.chdir(cwd);
  process.env = { ...CLEAN_ENV, ...env };
  try {
    await runCommand(args);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.exitCode = undefined;
    process.env = before.env;
    process.chdir(before.cwd);
    for (const spy of spies) spy.mockRestore();
  }
}
