import { randomBytes } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../failure.ts";
import { PROFILE_CLASS } from "./profile-entry.ts";

/** About what a new session takes. An empty file would fit even on a full disk. */
const TRIAL_BYTES = 256 * 1024;

/** workerd makes a folder for each class of Durable Object. Whatever else is in the state folder is not ours. */
const OBJECT_FOLDERS = ["tidehost-Session", "tidehost-SessionIndex", `tidehost-${PROFILE_CLASS}`];

const NO_PERMISSION = "it is read-only, or belongs to another user. Make it writable";
const NOT_A_FOLDER = "there is a file where a folder is needed. Move it";
const CAUSES: Record<string, string> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: "the disk is read-only. Mount it for writing",
  ENOSPC: "the disk is full. Free some space",
  EDQUOT: "your disk quota is used up. Free some space",
  EFBIG: "the size of files is limited. Raise `ulimit -f`",
  EEXIST: NOT_A_FOLDER,
  ENOTDIR: NOT_A_FOLDER,
};

/** Runs `work`, and explains a failure of it as one to write to `place`, in the state folder. */
export async function writingTo<Result>(
  place: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { code = "", syscall, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    const cause = CAUSES[code] ?? `${message}. Mend that`;
    throw new Failure(
      `${place}  Worlds cannot be saved here: ${cause}, or give another folder with --state.`,
    );
  }
}

/**
 * workerd opens its files only when a session needs them, so it starts on a folder that it cannot use. This tries
 * real writes, because permission bits say nothing of a full disk, nor of Windows' access lists.
 */
export async function checkWritable(stateDir: string): Promise<void> {
  const objectFolders = OBJECT_FOLDERS.map((name) => join(stateDir, name)).filter(existsSync);
  for (const folder of [stateDir, ...objectFolders]) await writingTo(folder, () => tryWriting(folder));
  for (const folder of objectFolders) {
    const names = await writingTo(folder, () => readdirSync(folder));
    for (const file of names.filter((name) => name.includes(".sqlite")).map((name) => join(folder, name)))
      await writingTo(file, () => closeSync(openSync(file, "r+")));
  }
}

/** Kept with the worlds, so that tickets outlast a restart. */
export function ticketSecret(stateDir: string): Promise<string> {
  const file = join(stateDir, "ticket-secret");
  return writingTo(file, () => {
    // A write that met a full disk leaves the file empty.
    if (!existsSync(file) || readFileSync(file).length === 0)
      writeFileSync(file, randomBytes(32).toString("hex"), { mode: 0o600 });
    return readFileSync(file, "utf8");
  });
}

function tryWriting(folder: string): void {
  const file = join(folder, "trial-write");
  try {
    // Random, or a disk that compresses would need no room for it.
    writeFileSync(file, randomBytes(TRIAL_BYTES));
  } finally {
    rmSync(file, { force: true });
  }
}
