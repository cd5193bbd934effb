import type { Dependencies } from "../session/context.ts";

const NEVER = Number.POSITIVE_INFINITY;

/** An object's one alarm. Each setting is a row on the bill, so it is only ever moved earlier. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  readonly #log: Dependencies["log"];
  /** When it is set for, as far as this instance knows. */
  #atMs = NEVER;
  #isRinging = false;

  constructor(storage: DurableObjectStorage, log: Dependencies["log"]) {
    this.#storage = storage;
    this.#log = log;
  }

  /** A confirmed write holds back all that the object sends, frames included, until it is durable. */
  setBy(atMs: number, { confirmed }: { confirmed: boolean }): void {
    if (this.#isRinging || this.#atMs <= atMs) return;
    this.#atMs = atMs;
    this.#storage.setAlarm(atMs, { allowUnconfirmed: !confirmed }).catch((error: unknown) => {
      // The alarm was not set, so forget its time, or the next caller would take it as set and do nothing.
      this.#atMs = NEVER;
      this.#failed(error);
    });
  }

  /** For an object that has just woken: its alarm may have been given up, or set under other settings. */
  async ensureBy(atMs: number): Promise<void> {
    try {
      if (atMs < ((await this.#storage.getAlarm()) ?? NEVER)) this.setBy(atMs, { confirmed: false });
    } catch (error) {
      this.#failed(error);
    }
  }

  /** Says whether the work succeeded. It never throws, since the platform gives an alarm up after six failed retries. */
  async ring(work: () => Promise<void>): Promise<boolean> {
    this.#isRinging = true;
    try {
      await work();
      return true;
    } catch (error) {
      this.#failed(error);
      return false;
    } finally {
      this.#isRinging = false;
      this.#atMs = NEVER;
    }
  }

  async clear(): Promise<void> {
    await this.#storage.deleteAlarm();
    this.#atMs = NEVER;
  }

  #failed(error: unknown): void {
    this.#log("error", "alarmFailed", { error: (error as Error)?.stack ?? String(error) });
  }
}
