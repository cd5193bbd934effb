/** Allows `perSec` of something on average, and `burst` of it at once. */
export class TokenBucket {
  readonly #perSec: number;
  readonly #burst: number;
  #left: number;
  #atMs = 0;

  constructor(perSec: number, burst: number) {
    this.#perSec = perSec;
    this.#burst = burst;
    this.#left = burst;
  }

  /** Takes a token, if there is one now. */
  spend(nowMs: number): boolean {
    this.#refill(nowMs);
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }

  /** Takes a token that will be there within `mostMs`, and returns how long its taker must wait for it. */
  reserve(nowMs: number, mostMs: number): number | undefined {
    this.#refill(nowMs);
    const waitMs = (Math.max(0, 1 - this.#left) * 1000) / this.#perSec;
    if (waitMs > mostMs) return undefined;
    this.#left--;
    return waitMs;
  }

  #refill(nowMs: number): void {
    this.#left = Math.min(this.#burst, this.#left + (Math.max(0, nowMs - this.#atMs) * this.#perSec) / 1000);
    this.#atMs = nowMs;
  }
}
