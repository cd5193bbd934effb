import type { Listing } from "../protocol/bodies.ts";
import { TokenBucket } from "../session/token-bucket.ts";
import type { Env } from "./env.ts";
import { logIndexFailure, shardOf } from "./shards.ts";

/** A caller waits no longer than this for the index, whose absence must never hold up a game. */
const PATIENCE_MS = 1000;
/** Each report costs the index rows. A full party may come and go at once, but not over and over. */
const REPORTS_AT_ONCE = 40;
const REPORTS_PER_SEC = 0.1;

/** Sends one session's listing to the index. It does not retry: while `isBehind`, the caller must report again. */
export class Reporter {
  failures = 0;
  readonly #env: Env;
  readonly #reports = new TokenBucket(REPORTS_PER_SEC, REPORTS_AT_ONCE);
  #wanted: string | undefined;
  #reported: string | undefined;
  #queue: Promise<void> = Promise.resolve();

  constructor(env: Env) {
    this.#env = env;
  }

  get isBehind(): boolean {
    return this.#wanted !== this.#reported;
  }

  /** Never rejects. */
  async report(sessionId: string, listing: Listing | null): Promise<void> {
    this.#wanted = JSON.stringify(listing);
    // One at a time, so that an old entry never lands on a newer one.
    this.#queue = this.#queue.then(() => this.#send(sessionId));
    let timer: ReturnType<typeof setTimeout> | null = null;
    await Promise.race([this.#queue, new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS)))]);
    clearTimeout(timer);
  }

  async #send(sessionId: string): Promise<void> {
    const wanted = this.#wanted;
    if (wanted === undefined || !this.isBehind) return;
    // Over the rate limit, skip it: the session's alarm reports again. A deletion happens once, so it is exempt.
    if (wanted !== "null" && !this.#reports.spend(Date.now())) return;
    try {
      this.#reported = undefined;
      await shardOf(this.#env, sessionId).report(sessionId, JSON.parse(wanted));
      this.#reported = wanted;
      this.failures = 0;
    } catch (error) {
      logIndexFailure(error);
      this.failures++;
    }
  }
}
