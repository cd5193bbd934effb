import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { Failure } from "../failure.ts";
import { writingTo } from "./state-folder.ts";

/** The holder touches the lock this often. */
const HEARTBEAT_MS = 1000;
/** A lock that nobody has touched for this long, as after a power cut, is taken over. */
const STALE_MS = 5000;
const RETRY_MS = 100;

/**
 * Makes the state folder, and holds it until this process exits. Two hosts on one folder would each run their own
 * copy of a session. `onLost` is called if the lock goes and cannot be taken again.
 */
export function lockStateFolder(stateDir: string, onLost: (error: Error) => void): Promise<void> {
  return writingTo(stateDir, () => {
    mkdirSync(stateDir, { recursive: true });
    return acquire(stateDir, onLost);
  });
}

async function acquire(stateDir: string, onLost: (error: Error) => void): Promise<void> {
  const lockfilePath = join(stateDir, "dev.lock");
  const onCompromised = (): void => {
    acquire(stateDir, onLost).catch(({ code, message }: NodeJS.ErrnoException) =>
      onLost(new Failure(code === "ENOENT" ? `${stateDir}  The state folder was deleted.` : message)),
    );
  };
  // One heartbeat may be the last of a holder that is ending. A second shows that it lives on.
  const touchedAt = new Set<number>();
  for (let waitedMs = 0; waitedMs < 2 * STALE_MS && touchedAt.size <= 2; waitedMs += RETRY_MS) {
    try {
      await lock(stateDir, { lockfilePath, stale: STALE_MS, update: HEARTBEAT_MS, onCompromised });
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    const held = statSync(lockfilePath, { throwIfNoEntry: false });
    if (held) touchedAt.add(held.mtimeMs);
    await sleep(RETRY_MS);
  }
  throw new Failure(
    touchedAt.size > 1
      ? `${stateDir}  Another \`tidehost dev\` is using this state folder. Stop it, or give another folder with --state.`
      : `${lockfilePath}  This lock is dated in the future, so it does not expire. If no other \`tidehost dev\` is running, delete it.`,
  );
}
