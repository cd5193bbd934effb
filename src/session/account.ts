// The account's end of a profile's life: it keeps the profile between sessions, and lends it to one at a time.
// It holds the profile as JSON that it never reads, so no schema can lose any of it. held-profiles.ts is the other end.

import { HostError } from "../protocol/codes.ts";

/** The session that has a profile. Each claim has a new `lease`, so a late message about an older one is ignored. */
export interface Holder {
  sessionId: string;
  lease: string;
}

export interface AccountRecord {
  /** While there is a holder, this may be behind the holder's own. */
  json: string;
  holder?: Holder;
}

/** What an account needs of its platform. */
export interface AccountPorts {
  read(): AccountRecord | undefined;
  /** Durable before anything sent after it leaves. `undefined` deletes the record. */
  write(record: AccountRecord | undefined): void;
  /** Each is `HeldProfiles`' method of that name. A session that no longer exists answers `undefined`. */
  ask(method: "peek" | "recall", holder: Holder): Promise<string | undefined>;
  logFailure(error: unknown): void;
}

const NEW_PROFILE = "{}";

export class Account {
  readonly #ports: AccountPorts;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(ports: AccountPorts) {
    this.#ports = ports;
  }

  /** Takes the profile back from whichever session has it, and lends it to this one. */
  claim(holder: Holder): Promise<string> {
    return this.#inTurn(async () => {
      const json = (await this.#newest("recall"))?.json ?? NEW_PROFILE;
      this.#ports.write({ json, holder });
      return json;
    });
  }

  /** Keeps the holder's copy. With `isLast`, the holder has given the profile up. */
  save(lease: string, json: string, isLast: boolean): void {
    const holder = this.#ports.read()?.holder;
    if (holder?.lease !== lease) return;
    if (!isLast) this.#ports.write({ json, holder });
    // A key costs nothing to make, so one that has earned nothing leaves nothing behind.
    else this.#ports.write(json === NEW_PROFILE ? undefined : { json });
  }

  /** As it is now, even in mid-play. */
  read(): Promise<AccountRecord | undefined> {
    return this.#inTurn(() => this.#newest("peek"));
  }

  erase(): Promise<void> {
    return this.#inTurn(async () => {
      if (await this.#newest("recall")) this.#ports.write(undefined);
    });
  }

  /** Stores a backup's profile, unless there is one that holds anything. Says whether it did. */
  restore(json: string): Promise<boolean> {
    return this.#inTurn(async () => {
      if (json === NEW_PROFILE && this.#ports.read()) return false;
      // A player who joins before the restore has a new one. It may change until it has been recalled, so ask twice.
      for (const method of ["peek", "recall"] as const)
        if (((await this.#newest(method))?.json ?? NEW_PROFILE) !== NEW_PROFILE) return false;
      this.#ports.write({ json });
      return true;
    });
  }

  async #newest(method: "peek" | "recall"): Promise<AccountRecord | undefined> {
    const holder = this.#ports.read()?.holder;
    const json =
      holder &&
      (await this.#ports.ask(method, holder).catch((error: unknown) => {
        this.#ports.logFailure(error);
        throw new HostError(
          "unavailable",
          "The profile is with a session that cannot be reached. Try again in a moment.",
        );
      }));
    // Read again, since the holder may have handed it back meanwhile.
    return json === undefined ? this.#ports.read() : { json, holder };
  }

  /** One at a time, or two joins could both take the profile from the same holder. */
  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const turn = this.#queue.then(work);
    // Its own caller hears of a failure. The next in line only waits for it.
    this.#queue = Promise.allSettled([turn]);
    return turn;
  }
}
