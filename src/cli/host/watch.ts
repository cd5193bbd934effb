import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 250;

/** A fingerprint of these files, and of all that is in these folders. */
export function stampOf(paths: readonly string[]): string {
  return paths.map(stampOne).join();
}

/**
 * Resolves once the files differ from `stamp` and have stopped changing. It polls, because editors save by
 * renaming, and Node's own watcher then loses the file.
 */
export async function nextSave(paths: readonly string[], stamp: string): Promise<void> {
  for (let last = stamp; ; ) {
    await sleep(POLL_MS);
    const now = stampOf(paths);
    if (now !== stamp && now === last) return;
    last = now;
  }
}

function stampOne(path: string): string {
  try {
    const stat = statSync(path);
    if (!stat.isDirectory()) return `${path} ${stat.mtimeMs} ${stat.size}`;
    return stampOf(readdirSync(path).flatMap((name) => (name.startsWith(".") ? [] : join(path, name))));
  } catch {
    return `${path} is gone`;
  }
}
