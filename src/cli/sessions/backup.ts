import { statSync } from "node:fs";
import { sessionPath } from "../../client/http.ts";
import { counted } from "../../faults/wording.ts";
import {
  type Backup,
  backupsIn,
  RESUMABLE_MS,
  sessionFile,
  sessionsIn,
  startBackup,
  writeNote,
  writeWhole,
} from "./backup-folder.ts";
import { callAs, forEachSession, listAll, type Operator, type Outcome } from "./operator.ts";
import { backUpProfiles } from "./profiles.ts";

export async function backUp(
  operator: Operator,
  dir: string,
): Promise<Outcome & { folder: string; saved: number; failed: object[]; profiles?: object }> {
  const ids = (await listAll(operator)).map(({ sessionId }) => sessionId);
  const backup = cutOff(dir, operator.url) ?? startBackup(dir, operator.url);
  const { folder } = backup;
  const had = new Set(sessionsIn(folder));
  if (had.size > 0) console.error(`Going on with ${folder}, which has ${counted(had.size, "session")}.`);

  const left = ids.filter((id) => !had.has(id));
  const failed = await forEachSession("Backing up", left, async (id) => {
    try {
      writeWhole(sessionFile(folder, id), await callAs(operator, "GET", `${sessionPath(id)}/backup`));
    } catch (error) {
      // Its owner has deleted it since it was listed.
      if (Object(error).code !== "sessionNotFound") throw error;
    }
  });
  const profiles = await backUpProfiles(operator, folder);
  const missing = failed.map(({ sessionId }) => sessionId);
  const missingProfiles = profiles.failed.map(({ profileId }) => profileId);
  writeNote({ ...backup, finished: true, missing, ...(missingProfiles.length > 0 && { missingProfiles }) });

  const saved = sessionsIn(folder).length;
  const failures = failed.length + profiles.failed.length;
  const hasProfiles = profiles.saved + profiles.failed.length > 0;
  const what = counted(saved, "session") + (hasProfiles ? ` and ${counted(profiles.saved, "profile")}` : "");
  const text = `Backed up ${what} to ${folder}.${failures > 0 ? ` ${failures} could not be saved.` : ""}`;
  return { ok: failures === 0, folder, saved, failed, ...(hasProfiles && { profiles }), text };
}

function cutOff(dir: string, url: string): Backup | undefined {
  const last = backupsIn(dir).findLast((backup) => backup.url === url);
  return last && !last.finished && Date.now() - statSync(last.folder).mtimeMs < RESUMABLE_MS
    ? last
    : undefined;
}
