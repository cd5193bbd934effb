import { appendFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { TidehostError } from "../../client/error.ts";
import { sessionPath } from "../../client/http.ts";
import { counted, listed } from "../../faults/wording.ts";
import { hashText } from "../../sim/math/hash.ts";
import { Failure } from "../failure.ts";
import { readHostFile } from "../files/json-file.ts";
import { formatFaults } from "../files/report.ts";
import { backupsIn, openBackup, RESUMABLE_MS, sessionFile, sessionsIn } from "./backup-folder.ts";
import { callAs, forEachSession, type Operator, type Outcome } from "./operator.ts";
import { profilesIn, restoreProfiles } from "./profiles.ts";

export async function restore(
  operator: Operator,
  dir: string,
  overwrite: boolean,
): Promise<
  Outcome & { folder: string; restored: number; kept: number; failed: object[]; profiles?: object }
> {
  const folder = chooseFolder(dir);
  warnIfLacking(folder);
  // Restoring a session again would undo what has been played since, so an overwrite notes how far it got.
  const log = join(folder, `.overwriting-${hashText(operator.url)}`);
  const overwritten = overwrite ? recentLines(log) : new Set();
  let restored = 0;
  let kept = 0;
  let isNoting = overwrite;

  // Before the sessions, since a player who joins one of those gets a new profile, which is then never replaced.
  const profiles = await restoreProfiles(operator, folder);
  const failed = await forEachSession("Restoring", sessionsIn(folder), async (id) => {
    const { value, faults } = readHostFile(sessionFile(folder, id));
    if (value === undefined) throw new TidehostError("invalidRequest", formatFaults(faults));
    const query = `?overwrite=${overwrite && !overwritten.has(id)}`;
    try {
      await callAs(operator, "PUT", `${sessionPath(id)}/backup${query}`, value);
      restored++;
      if (isNoting) isNoting = noteProgress(log, id);
    } catch (error) {
      if (Object(error).code !== "sessionExists") throw error;
      kept++;
    }
  });
  if (statSync(log, { throwIfNoEntry: false }) && overwrite) rmSync(log);

  const why = overwrite ? "an earlier try had restored" : "the host has already; --overwrite replaces them";
  const failures = failed.length + profiles.failed.length;
  const hasProfiles = profiles.restored + profiles.kept + profiles.failed.length > 0;
  const what =
    counted(restored, "session") + (hasProfiles ? ` and ${counted(profiles.restored, "profile")}` : "");
  const text = [
    `Restored ${what} from ${folder}.`,
    ...(kept > 0 ? [`Left alone ${kept} that ${why}.`] : []),
    ...(profiles.kept > 0
      ? [`Left alone ${counted(profiles.kept, "profile")} that the host has already.`]
      : []),
    ...(failures > 0 ? [`${failures} could not be restored.`] : []),
  ].join(" ");
  return { ok: failures === 0, folder, restored, kept, failed, ...(hasProfiles && { profiles }), text };
}

/** A folder of sessions' files is restored as it is, so a few may be copied out and restored alone. */
function chooseFolder(dir: string): string {
  if (openBackup(dir) || sessionsIn(dir).length + profilesIn(dir).length > 0) return dir;
  const finished = backupsIn(dir).filter((backup) => backup.finished);
  const hosts = [...new Set(finished.map(({ url }) => url))];
  const newest = finished.at(-1)?.folder;
  if (!newest) throw new Failure(`${dir} holds no finished backup. Name a backup's folder with --dir.`);
  if (hosts.length === 1) return newest;
  throw new Failure(
    `${dir} holds backups of ${listed(hosts, "and")}. Name one with --dir, such as ${newest}.`,
  );
}

function warnIfLacking(folder: string): void {
  const { finished = true, missing = [], missingProfiles = [] } = openBackup(folder) ?? {};
  const lacking = [...missing, ...missingProfiles.map((id) => `the profile ${id}`)];
  if (!finished) console.error(`warning: ${folder} was cut off, so it may lack sessions.`);
  if (lacking.length > 0) console.error(`warning: ${folder} lacks ${listed(lacking, "and")}.`);
}

function recentLines(file: string): Set<string> {
  const writtenAtMs = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (writtenAtMs === undefined) return new Set();
  if (Date.now() - writtenAtMs < RESUMABLE_MS) return new Set(readFileSync(file, "utf8").split("\n"));
  rmSync(file);
  return new Set();
}

/** Says whether it could. A backup may be on a read-only disk, which is no reason not to restore it. */
function noteProgress(file: string, line: string): boolean {
  try {
    appendFileSync(file, `${line}\n`);
    return true;
  } catch (error) {
    console.error(
      `warning: Progress cannot be noted (${(error as Error).message}). ` +
        "If this is cut off, another try overwrites these sessions again.",
    );
    return false;
  }
}
