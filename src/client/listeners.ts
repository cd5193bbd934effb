export class Listeners<Events> {
  readonly #byName = new Map<keyof Events, Set<(value: never) => void>>();
  /** The events that were emitted during a hold, oldest first. It is `undefined` while there is no hold. */
  #held: (() => void)[] | undefined;

  add<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    const listeners = this.#byName.get(name) ?? new Set();
    this.#byName.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    const deliver = (): void => {
      for (const listener of [...(this.#byName.get(name) ?? [])]) callListener(listener, value as never);
    };
    if (this.#held) this.#held.push(deliver);
    else deliver();
  }

  /** Queues every event from now on, for those who are listening at `release`. */
  hold(): void {
    this.#held = [];
  }

  release(): void {
    // Read the queue afresh each time: a listener may emit more events, which join its end, or may discard the
    // rest.
    while (this.#held?.length) this.#held.shift()?.();
    this.#held = undefined;
  }

  /** Ends a hold, and drops the events that it queued. */
  discard(): void {
    this.#held = undefined;
  }
}

/** Calls the user's code. What that throws is thrown afresh, so it is reported as usual and interrupts nothing. */
export function callListener<Value>(listener: ((value: Value) => void) | undefined, value: Value): void {
  try {
    listener?.(value);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
