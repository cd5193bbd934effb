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

export async function backUp(
  operator: Operator,
  dir: string,
): Promise<Outcome & { folder: string; saved: number; failed: object[] }> {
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
  writeNote({ ...backup, finished: true, missing: failed.map(({ sessionId }) => sessionId) });

  const saved = sessionsIn(folder).length;
  const lacking = failed.length > 0 ? ` ${failed.length} could not be saved.` : "";
  const text = `Backed up ${counted(saved, "session")} to ${folder}.${lacking}`;
  return { ok: failed.length === 0, folder, saved, failed, text };
}

function cutOff(dir: string, url: string): Backup | undefined {
  const last = backupsIn(dir).findLast((backup) => backup.url === url);
  return last && !last.finished && Date.now() - statSync(last.folder).mtimeMs < RESUMABLE_MS
    ? last
    : undefined;
}
