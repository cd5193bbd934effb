import { runCommand } from "./program.ts";
import { guardTerminal } from "./terminal.ts";

guardTerminal();
await runCommand(process.argv.slice(2));
