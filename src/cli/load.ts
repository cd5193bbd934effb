import { type Command, Option } from "commander";
import { PILOTS, type PilotName } from "../bots/pilots.ts";
import { TidehostError } from "../client/error.ts";
import { SUBPROTOCOLS, type WireFormat } from "../protocol/codes.ts";
import { LIMITS } from "../protocol/limits.ts";
import { hostUrl, pilotName, wholeNumber } from "./arguments.ts";
import { LiveDisplay } from "./live-display.ts";
import { formatLoad, formatProgress } from "./load/readout.ts";
import { runLoad } from "./load/swarm.ts";

interface LoadOptions {
  sessions: number;
  players: number;
  secs: number;
  bot: PilotName;
  format: WireFormat;
  token?: string;
  json?: boolean;
}

const MAX_SESSIONS = 10_000;
const MAX_SECS = 24 * 60 * 60;

export function addLoadCommand(program: Command): void {
  program
    .command("load")
    .description("Fill sessions on a server of yours with bots, and measure what they see")
    .argument("<url>", "where it is served, such as http://127.0.0.1:8787", hostUrl)
    .option(
      "--sessions <count>",
      "sessions to make, and to delete afterwards",
      wholeNumber(1, MAX_SESSIONS),
      1,
    )
    .option("--players <count>", "bots in each", wholeNumber(1, LIMITS.maxPlayers), LIMITS.defaultPlayers)
    .option("--secs <count>", "how long to measure, once all have joined", wholeNumber(1, MAX_SECS), 30)
    .option("--bot <pilot>", "their pilot", pilotName, "skilled")
    .addOption(
      new Option("--format <name>", "the wire format").choices(Object.keys(SUBPROTOCOLS)).default("binary"),
    )
    .addOption(
      new Option("--token <token>", "for the host's mayCreate and mayJoin hooks").env("TIDEHOST_TOKEN"),
    )
    .option("--json", "print one JSON object")
    .action(load);
}

async function load(url: string, { bot, json, ...options }: LoadOptions): Promise<void> {
  const display = new LiveDisplay();
  const stopping = new AbortController();
  // The first Ctrl-C reports and tidies up. A second finds no listener, and ends the process.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
  try {
    const result = await runLoad({
      ...options,
      url,
      pilot: PILOTS[bot],
      signal: stopping.signal,
      onProgress: (soFar) => display.show(formatProgress(soFar, options.secs)),
    }).finally(() => display.clear());
    console.log(json ? JSON.stringify(result) : formatLoad(result));
    process.exitCode = result.errors === 0 ? 0 : 1;
  } catch (error) {
    if (!(error instanceof TidehostError)) throw error;
    const hint = error.code === "unreachable" ? " Check the URL, and that the server is running." : "";
    console.error(`No session could be made. ${error.message}${hint}`);
    process.exitCode = 1;
  }
}
