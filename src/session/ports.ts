// All that a session needs of its platform. The Durable Object supplies one set, and tests supply another.

import type { Chapter } from "./journal.ts";
import type { StoredWorld } from "./ledger.ts";

export interface Clock {
  /** Milliseconds since 1970. It may jump either way. */
  now(): number;
  sleep(ms: number): Promise<void>;
}

/** Neither call throws, even on a socket that has gone. */
export interface Socket {
  send(data: string | Uint8Array): void;
  close(code: number, reason: string): void;
}

export interface Store {
  readWorld(): StoredWorld | undefined;
  /**
   * One transaction, which is durable before anything sent after it leaves. Members and the two registries
   * are merged with what is there. Returns the number of rows written.
   */
  writeWorld(change: Partial<StoredWorld>): number;
  /** As `writeWorld`, but in place of whatever was there, the journal included. */
  replaceWorld(world: StoredWorld): number;
  /** In any order. Whatever is in them may be damaged. */
  readJournal(): unknown[];
  /** Holds nothing back, so a crash may lose it. A write that fails once this has returned calls `onFailure`. */
  writeJournal(slot: number, chapter: Chapter, onFailure: (error: unknown) => void): void;
}
