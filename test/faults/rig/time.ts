/** Fake time. `steadyMs` only runs forward; the wall clock, which is all that a session sees, can jump. */
export class Time {
  steadyMs = 0;
  #wallAheadMs = Date.UTC(2030, 0, 1);
  /** Latest first. */
  #agenda = [];

  get wallMs() {
    return this.steadyMs + this.#wallAheadMs;
  }

  at(dueMs, action) {
    const place = this.#agenda.findLastIndex((entry) => entry.dueMs > dueMs) + 1;
    this.#agenda.splice(place, 0, { dueMs, action });
  }

  after(ms, action) {
    this.at(this.steadyMs + ms, action);
  }

  jump(ms) {
    this.#wallAheadMs += ms;
  }

  /** Time passes while nothing runs, so all that fell due comes late and at once. */
  stall(ms) {
    this.steadyMs += ms;
  }

  async pass(ms) {
    const endMs = this.steadyMs + ms;
    while (this.#agenda.at(-1)?.dueMs <= endMs) {
      const { dueMs, action } = this.#agenda.pop();
      this.steadyMs = Math.max(this.steadyMs, dueMs);
      action();
      // Whatever the action woke runs before time goes on.
      await undefined;
    }
    this.steadyMs = Math.max(this.steadyMs, endMs);
  }

  /** Lets time pass until a promise has settled, and gives its outcome. */
  async settle(promise) {
    let isSettled = false;
    Promise.allSettled([promise]).then(() => (isSettled = true));
    await this.until(() => isSettled);
    return promise;
  }

  async until(condition, mostMs = 120_000) {
    for (const endMs = this.steadyMs + mostMs; !condition(); await this.pass(20)) {
      if (this.steadyMs >= endMs) throw new Error(`This never came true: ${condition}`);
    }
  }
}
