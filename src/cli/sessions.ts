import type { Command } from "commander";
import { counted } from "../faults/wording.ts";
import { hostUrl } from "./arguments.ts";
import { reportingFailure } from "./failure.ts";
import { backUp } from "./sessions/backup.ts";
import { listAll, type Operator, type Outcome } from "./sessions/operator.ts";
import { restore } from "./sessions/restore.ts";
import { formatTable } from "./table.ts";

interface Options {
  token?: string;
  json?: boolean;
  dir: string;
  overwrite?: boolean;
}

const DIR_OPTION = ["--dir <dir>", "where backups are kept", "backups"] as const;

export function addSessionsCommand(program: Command): void {
  const sessions = program
    .command("sessions")
    .description("List, back up or restore every session of a host");
  const add = (name: string, work: (operator: Operator, options: Options) => Promise<Outcome>): Command =>
    sessions
      .command(name)
      .argument("<url>", "the host", hostUrl)
      .option("--token <token>", "the operator's token (default: ADMIN_TOKEN)")
      .option("--json", "print one JSON object")
      .action((url: string, options: Options, command: Command) => {
        const token = (options.token ?? process.env.ADMIN_TOKEN)?.trim();
        if (!token) return command.error("error: Set ADMIN_TOKEN to the operator's token, or give --token.");
        return reportingFailure(async () => {
          const { text, ...outcome } = await work({ url, token }, options);
          console.log(options.json ? JSON.stringify(outcome) : text);
          if (!outcome.ok) process.exitCode = 1;
        });
      });

  add("list", list).description("List every session, public or not");
  add("backup", (operator, { dir }) => backUp(operator, dir))
    .description("Save every session and profile to a new, dated folder, or finish a backup that was cut off")
    .option(...DIR_OPTION);
  add("restore", (operator, { dir, overwrite = false }) => restore(operator, dir, overwrite))
    .description("Restore the newest backup, or the one that --dir names, under the same ids")
    .option(...DIR_OPTION)
    .option(
      "--overwrite",
      "replace sessions that exist, and lose what was played since the backup. Profiles stay",
    );
}

async function list(operator: Operator): Promise<Outcome & { sessions: object[] }> {
  const sessions = await listAll(operator);
  const rows = sessions.map(({ sessionId, players, maxPlayers, open, public: isPublic }) => [
    sessionId,
    `${players}/${maxPlayers}`,
    open ? "open" : isPublic ? "listed" : "private",
  ]);
  const table = rows.length > 0 ? `${formatTable([["Session", "seats", "access"], ...rows])}\n` : "";
  return { ok: true, sessions, text: `${table}${counted(rows.length, "session")}.` };
}
