import type { Listing } from "../protocol/bodies.ts";
import type { Env } from "./env.ts";
import { logIndexFailure, shardOf } from "./session-index.ts";

/** A caller waits no longer than this for the index, whose absence must never hold up a game. */
const PATIENCE_MS = 1000;

/** Keeps the index's entry for one session up to date, for as long as it is asked again after a failure. */
export class Reporter {
  failures = 0;
  readonly #env: Env;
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
