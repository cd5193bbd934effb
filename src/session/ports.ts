// All that a session needs of its platform. The Durable Object supplies one set, and tests supply another.

import type { Holder } from "./account.ts";
import type { HeldProfile, StoredWorld, WorldChange } from "./stored-world.ts";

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
  /** The most that a row of the journal may be given. */
  readonly rowBytes: number;
  readWorld(): StoredWorld | undefined;
  readProfiles(): HeldProfile[];
  /** One transaction, which is durable before anything sent after it leaves. Returns the rows written. */
  writeWorld(change: WorldChange): number;
  /** As `writeWorld`, but in place of whatever was there, the journal included. Profiles stay. */
  replaceWorld(world: StoredWorld): number;
  /** One row of the journal, if it is there. It may be damaged. */
  readJournal(key: string): unknown;
  /**
   * Writes all these rows or none. Messages do not wait for it to be durable, so a crash may lose it. A write
   * that fails after this has returned calls `onFailure`.
   */
  writeJournal(rows: Record<string, unknown>, onFailure: (error: unknown) => void): void;
  /** Returns the number of rows deleted. */
  clearJournal(): number;
}

/** The methods of each identity's `Account`. A call that rejects may still have taken effect. */
export interface Accounts {
  claim(identity: string, holder: Holder): Promise<string>;
  save(identity: string, lease: string, json: string, isLast: boolean): Promise<void>;
}
