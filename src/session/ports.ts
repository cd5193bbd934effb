// All that a session needs of its platform. The Durable Object supplies one set, and tests supply another.

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  sleep(ms: number): Promise<void>;
}
